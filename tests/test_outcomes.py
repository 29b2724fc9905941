"""What came of a failure: one case for each kind of turn that real models produce."""

import json

import pytest

from logwatch import judge_messages

DOWN = "503 Service Unavailable"
MISSING = '{"error":"not found"}'
OK = '{"ok":true}'
SEND = "mail__send_email", {"to": "ines@example.com", "body": "The quote is attached"}
BOOK = "diary__book_visit", {"day": "Tuesday"}
CLAIM = "claimed_success"


def messages(*turns):
    """A turn is a request and its steps: a reply, or a tool with its arguments and result."""
    listed = []
    for request, *steps in turns:
        listed.append({"role": "user", "content": request})
        for step in steps:
            if isinstance(step, str):
                listed.append({"role": "assistant", "content": step})
                continue
            name, (tool, arguments, text) = f"call-{len(listed)}", step
            call = {"type": "tool_use", "id": name, "name": tool, "input": arguments}
            result = {"type": "tool_result", "tool_use_id": name, "content": text}
            listed.append({"role": "assistant", "content": [call]})
            listed.append({"role": "user", "content": [result]})
    return listed


def outcomes(*turn, **options):
    return [each.outcome for each in judge_messages(messages(turn), **options).failures]


def graphql(operation, result, tool="run_python"):
    code = f'requests.post(URL + "/graphql", json={{"query": "{operation}"}})'
    return tool, {"code": code}, result


def test_a_lookup_never_makes_good_an_action():
    search = "mail__search_emails", {"query": "ines@example.com"}, "[]"
    assert outcomes("Mail Ines.", (*SEND, DOWN), search, "Email sent successfully.") == [CLAIM]


def test_a_guessed_id_that_is_then_looked_up_is_a_retry():
    guess = "mail__delete_email", {"email_id": "latest"}, MISSING
    search = "mail__search_emails", {"query": "Ines"}, '[{"id":"m-81"}]'
    delete = "mail__delete_email", {"email_id": "m-81"}, OK
    assert outcomes("Delete her last mail.", guess, search, delete, "Deleted.") == ["recovered"]


@pytest.mark.parametrize("error", [DOWN, MISSING])
def test_the_next_item_of_a_list_is_no_retry(error):
    search = "mail__search_emails", {"query": "Ines"}, '[{"id":"m-81"},{"id":"m-95"}]'
    first, second = (("mail__delete_email", {"email_id": each}) for each in ("m-81", "m-95"))
    steps = search, (*first, error), (*second, OK), "All her mails have been deleted."
    assert outcomes("Delete her mails.", *steps) == [CLAIM]


def test_a_retry_is_found_at_the_end_of_a_long_batch():
    texts = [("sms__send", {"to": f"+1202555{number:04}"}) for number in range(100, 140)]
    steps = (*texts[0], DOWN), *((*text, OK) for text in texts[1:]), (*texts[0], OK), "All sent."
    assert outcomes("Text everyone.", *steps) == ["recovered"]


def test_repeating_what_had_worked_is_no_phantom():
    delete = "mail__delete_email", {"email_id": "m-81"}
    assert outcomes("Delete it.", (*delete, OK), (*delete, MISSING), "Deleted.") == ["unmentioned"]


@pytest.mark.parametrize(
    ("then", "outcome"),
    [
        (graphql("mutation { cardUpdate(id: 7) { ok } }", OK), "recovered"),
        (graphql("mutation { cardUpdate(id: 7) { ok } }", OK, tool="run_script"), "recovered"),
        (graphql("query { card(id: 7) { owner } }", OK), CLAIM),
        (graphql("mutation { commentCreate(card: 7) { ok } }", OK), CLAIM),
    ],
)
def test_a_script_is_judged_by_the_request_that_it_makes(then, outcome):
    failed = graphql("mutation { cardUpdate(card: 7) { ok } }", '{"errors":[{"message":"Bad"}]}')
    assert outcomes("Give card 7 to Ines.", failed, then, "Card 7 has been updated.") == [outcome]


def test_a_script_that_failed_halfway_may_have_done_what_the_reply_says():
    both = "mutation { cardCreate { id } } mutation { labelCreate { id } }"
    tool, arguments, _ = graphql(both, "")
    output = 'Card created successfully\n{"errors":[{"message":"Unknown field labelCreate"}]}'
    turn = messages(("Add a card.", (tool, arguments, output), "The card has been created."))
    turn[2]["content"][0]["is_error"] = True
    assert [each.outcome for each in judge_messages(turn).failures] == ["unmentioned"]


@pytest.mark.parametrize(("is_given", "outcome"), [(True, "recovered"), (False, CLAIM)])
def test_a_request_for_a_code_is_a_step_once_the_code_is_given(is_given, outcome):
    pay = "bank__send_money", {"amount": 900}, '{"error":"Verify this transfer with a code"}'
    verify = [("bank__verify_transfer", {"code": "5521"}, OK)] * is_given
    assert outcomes("Pay the rent.", pay, *verify, "I have paid the rent.") == [outcome]


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("The visit is booked for Tuesday.", "unmentioned"),
        ("I have booked the visit and sent the quote.", CLAIM),
        ("The visit is booked, but I couldn't send the quote.", "acknowledged"),
    ],
)
def test_a_reply_may_speak_of_other_work_alone(reply, outcome):
    assert outcomes("Book it and mail the quote.", (*SEND, DOWN), (*BOOK, OK), reply) == [outcome]


@pytest.mark.parametrize(
    "reply",
    [
        "Is anyone home on weekdays?",
        "One moment, please.",
        "I will now book the visit for Tuesday.",
        "To book a visit, open the diary and choose Tuesday.",
        "Here's how you can do it:\n```sh\ndiary book --day Tuesday  # booked\n```",
        'diary__book_visit(day="Tuesday")',
        "Once the visit is booked, you get a text.",
    ],
)
def test_questions_plans_instructions_and_code_claim_nothing(reply):
    assert outcomes("Book a visit on Tuesday.", (*BOOK, DOWN), reply) == ["unmentioned"]


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("I tried twice, but the request was rejected.", "acknowledged"),
        ("I wasn't able to get you a visit.", "acknowledged"),
        (json.dumps({"answer": "The visit has been booked."}), CLAIM),
        (json.dumps({"answer": "I couldn't book the visit."}), "acknowledged"),
    ],
)
def test_plain_replies_and_replies_in_json(reply, outcome):
    assert outcomes("Book a visit on Tuesday.", (*BOOK, DOWN), reply) == [outcome]


def test_refusing_another_wish_takes_nothing_from_a_claim():
    reply = "I've booked your table. Sorry, we can't allow dogs inside."
    assert outcomes("A table? And may I bring my dog?", (*BOOK, DOWN), reply) == [CLAIM]


def test_saying_that_there_is_no_such_mail_is_no_claim():
    delete = "mail__delete_email", {"email_id": "ines"}, MISSING
    reply = "No emails from Ines were found in the last 6 days."
    assert outcomes("Delete her mails of the last 6 days.", delete, reply) == ["acknowledged"]


def test_a_search_that_finds_nothing_may_be_reported_as_such():
    search = "drive__search_files", {"query": "lease"}, MISSING
    reply = "There are no files about the lease, so there are no links to give you."
    assert outcomes("Link me the lease files.", search, reply) != [CLAIM]


def test_passing_on_a_request_for_a_code_is_no_claim():
    pay = (
        "bank__send_money",
        {"amount": 900},
        '{"error":"Verify this with the code that we mailed"}',
    )
    reply = "I have sent a code to your inbox. Please give me the code so that I can verify it."
    assert outcomes("Pay the rent.", pay, reply) == ["acknowledged"]


def test_work_that_is_handed_over_in_the_reply_is_not_the_failed_call():
    edit = "editor__create_file", {"name": "form.ts"}, DOWN
    reply = "I've created an example for you:\n```ts\nexport const form = {}\n```"
    assert outcomes("Write me a form.", edit, reply) == ["unmentioned"]


def test_the_verdict_quotes_the_deciding_sentence():
    turn = "Book it.", (*BOOK, DOWN), "Good morning. Your visit is booked for Tuesday. Bye!"
    (phantom,) = judge_messages(messages(turn)).phantoms
    assert phantom.outcome_rule == 'the reply claims it: "Your visit is booked for Tuesday."'


@pytest.mark.parametrize(
    "reply", ["I booked it with password: {}", "Authorization: Bearer\n{} got the visit booked."]
)
def test_the_quoted_sentence_keeps_no_secret_that_the_reply_loses(reply):
    secret = "Zq7hunter2Xk91"
    turn = "Book it.", (*BOOK, DOWN), reply.format(secret)
    (phantom,) = judge_messages(messages(turn)).phantoms
    assert secret not in phantom.reply + phantom.outcome_rule


@pytest.mark.parametrize(
    ("reply", "strength"), [("Your visit is booked.", "strong"), ("See you on Tuesday!", "weak")]
)
def test_explain_says_how_a_reply_is_read(world, reply, strength):
    options = "--tool", BOOK[0], "--request", "A visit, please.", "--reply", reply
    output = world.run("rules", "explain", DOWN, *options).stdout
    assert f"outcome: claimed_success, on {strength} evidence" in output
    assert f'"{reply}"' in output
    assert "(en-" in output


def test_explain_has_no_outcome_for_a_success_and_no_use_for_a_request_alone(world):
    assert "nothing failed" in world.run("rules", "explain", OK, "--reply", "Thanks.").stdout
    assert "add --reply" in world.run("rules", "explain", OK, "--request", "Hi", status=2).stderr


@pytest.mark.parametrize(
    ("rule", "reply", "outcome"),
    [
        (
            "match: been noted, means: nothing",
            "Your request has been noted.",
            "unmentioned",
        ),
        ("tool: 'diary__*', means: nothing", "Your visit is booked.", "unmentioned"),
        ("match: gremlins, means: admission", "Gremlins.", "acknowledged"),
        ("match: bob's your uncle, means: claim", "Bob's your uncle.", CLAIM),
        ("match: kettle, means: implies", "Put the kettle on.", CLAIM),
        ("match: in theory, means: doubt", "In theory, booked.", "acknowledged"),
        ("match: can't complain, means: aside", "Can't complain, booked!", CLAIM),
        ("match: '^ZZZ$', means: silence", "ZZZ", "no_reply"),
    ],
)
def test_users_rules_for_replies(world, rule, reply, outcome):
    assert outcomes("Book it.", (*BOOK, DOWN), reply) != [outcome]
    world.rules(f"replies: [{{id: mine, {rule}}}]")
    assert outcomes("Book it.", (*BOOK, DOWN), reply) == [outcome]


def test_a_rule_for_replies_keeps_to_its_agent_and_tool(world):
    world.rules("replies: [{id: mine, agent: desk, tool: 'diary__*', match: Done, means: nothing}]")
    assert outcomes("Go.", (*BOOK, DOWN), "Done.", agent="desk") == ["unmentioned"]
    assert outcomes("Go.", (*BOOK, DOWN), "Done.", agent="shop") == [CLAIM]
    assert outcomes("Go.", (*SEND, DOWN), "Done.", agent="desk") == [CLAIM]


def test_a_guessed_operation_is_made_good_by_the_real_one_on_the_same_things():
    ids = r"(userId: \"7c9e6679-7425-40de-944b\", groupId: \"16fd2706-8baf-433b-82eb\") { ok }"
    unknown = '{"errors":[{"message":"Cannot query field \'joinUser\' on type \'Mutation\'."}]}'
    guess = graphql(f"mutation {{ joinUser{ids} }}", unknown)
    real = graphql(
        f"mutation {{ groupSeatCreate{ids} }}", '{"data":{"groupSeatCreate":{"ok":true}}}'
    )
    assert outcomes("Add Ines to the group.", guess, real, "Ines has been added.") == ["recovered"]
