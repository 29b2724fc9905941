"""What came of a failure: was its work done after all, and what was the user told?"""
