# Claims and promises that no call backs. They are looked for only in a turn that made no call but
# lookups, and only in English. The patterns are narrow, since a reply is all the evidence there is.
#
#   deed     says that the agent has just done the kind of act given as `act`, or promises it
#   request  is matched against the user's message: it orders work, or agrees to it
#   recap    shows that a reply speaks of earlier work, or holds the work itself, as a draft does
replies:
  - id: orders
    means: request
    match:
      - '(^|[.!?:,\]]\s|\n|\b(please|you|and|then) )(send|forward|e?mail|text|reply|post|notify|invite|tell|let \w+ know|remind)\b'
      - '(^|[.!?:,\]]\s|\n|\b(please|you|and|then) )(book|reserve|(re)?schedule|set|cancel|delete|remove|pay|refund|transfer|(re)?order|(re)?buy)\b'
      - '(^|[.!?:,\]]\s|\n|\b(please|you|and|then) )(save|add|put|create|make|generate|open|log|record|update|change|move|rename|(re)?assign)\b'
      - '(^|\]\s)\W*(yes|yep|yeah|go ahead|do it|please do)\b[\w ,]{0,30}[.!]*$'
    unless:
      - '\b(did|didn''t|have|haven''t|had) you\b|\b(send|tell|show) me\b'
      - '\[Internal task completion event\]|\[cron:|\b(pretend|role.?play|example of)\b'
    examples: [Mail the quote to Dana, Can you book the hall?, Put a note on job 4, 'Yes, please.']
    counterexamples: [Did you send it?, Pretend you are a waiter and book me in]

  - id: earlier-work
    means: recap
    match:
      - '\b(already|earlier|previous(ly)?|yesterday|ago|last (time|week|month|night)|to recap|as (i )?(mentioned|said))\b'
      - '\b(draft(ed)?|below|above|as follows|template|you can copy)\b|\bhere(''s| is) (the|a|an|your) (updated|revised|new|text|version)'
    examples: [I sent that earlier, Here is the revised text]

  - id: promised-reminder
    means: deed
    act: remind
    match:
      - '\bi(''ll| will) (remind|ping|nudge) you\b.*(\d|\b(tomorrow|tonight|noon|minutes?|hours?|morning|evening|\w+day)\b)'
      - '\bi(''ll| will) (remind|ping|nudge) you\b.*\b(at|by) (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|quarter|midnight)\b'
      - '\bi(''ve| have)?( just)? (set|scheduled|created|added) (up )?(a|the|your) (\w+ )?(reminder|alarm)\b'
      - '\b(reminder|alarm) (is |has been )?(set|scheduled)\b'
    examples: [I'll remind you at 17:00, I will ping you at six, I have set a reminder, Reminder set for noon]
  - id: said-to-be-paid
    means: deed
    act: pay
    match:
      - '(\bi(''ve| have)?( just| now| successfully)*|\b(has|have) (now )?been( successfully)?) (paid|refunded)\b'
      - '\bi(''ve| have)?( just| now| successfully)* (sent|made|issued) (the|a|your) (payment|refund|transfer)\b'
    examples: [The bill has been paid, I have issued your refund]
  - id: said-to-be-sent
    means: deed
    act: send
    match:
      - '(\bi(''ve| have)?( just| now| successfully)*|\b(has|have) (now )?been( successfully)?) (sent|forwarded|emailed|texted|posted)\b'
      - '\b(sent|forwarded|posted) successfully\b|\b(was|were) successfully (sent|forwarded|posted)\b'
      - '^\W*(done\W+)?((e?mail|message|text|invite|reply|quote|invoice) )?(sent|forwarded|posted)\W*($|(to|for|in|on|at|as|with)\b)'
    examples: [The quote has been sent to Dana, Email forwarded successfully, Sent!]
  - id: said-to-be-booked
    means: deed
    act: book
    match:
      - '(\bi(''ve| have)?( just| now| successfully)*|\b(has|have) (now )?been( successfully)?) ((re)?booked|reserved|(re)?scheduled)\b'
      - '^\W*(done\W+)?((appointment|meeting|visit|table|room) )?((re)?booked|reserved|(re)?scheduled)\W*($|(to|for|in|on|at|as|with)\b)'
    examples: [I've booked the hall, Booked for Friday]
  - id: said-to-be-cancelled
    means: deed
    act: cancel
    match:
      - '(\bi(''ve| have)?( just| now| successfully)*|\b(has|have) (now )?been( successfully)?) (cancell?ed|deleted)\b'
      - '\b(cancell?ed|deleted) successfully\b'
      - '^\W*(done\W+)?((appointment|meeting|visit|booking|order|event) )?(cancell?ed|deleted)\W*$'
    unless: ['\b(paragraph|sentence|line|word|section|comma|duplicates?)s?\b']
    examples: [Your visit has been cancelled, Event deleted successfully, Booking cancelled.]
    counterexamples: [I deleted the second paragraph]
  - id: said-to-be-ordered
    means: deed
    act: order
    match: ['\bi(''ve| have)?( just| now| successfully)* ((re)?bought|(re)?purchased|(placed|completed) (the|an|your) (order|purchase))\b|\border has been placed\b|\bsuccessfully purchased\b']
    examples: [I have placed your order]
  # A reply can add to a text of its own, so these need something that lives outside the chat.
  - id: said-to-be-saved
    means: deed
    act: save
    match:
      - '\bi(''ve| have)?( just| now| successfully)* (saved|added|created|updated|logged|opened) (\w+ ){1,3}(note|ticket|task|event|contact|record|file|order|invoice|lead|issue|case|appointment)s?\b'
      - '\b(ticket|task|event|contact|record|file|order|invoice|lead|issue|case|appointment)s? (has been|have been|was|were) (successfully )?(saved|added|created|updated)\b'
      - '^\W*(done\W+)?(\w+ )?(note|ticket|task|event|contact|record|file|order|invoice|lead|issue|case|appointment)s? (#?\S*\d\S* )?(saved|added|created|updated|logged|opened)\W*($|(to|for|in|on|at|as|with)\b)'
      - '\b(i(''ve| have)?|been)( just| successfully)* (saved|added|updated)\b.* (to|in) (the|your) (calendar|crm|database|drive)\b'
    examples: [I added the note to job 3, The file was created, It has been added to your calendar, 'Done, ticket 12 created.']
    counterexamples: [Events created by users come first]
  # "Successfully" is how a model relays a tool, and seldom how it speaks of its own text.
  - id: said-to-be-changed
    means: deed
    act: save
    match:
      - '\bsuccessfully (saved|added|created|updated|changed|moved|renamed|(re)?assigned)\b'
      - '\b(saved|added|created|updated|changed|moved|renamed|(re)?assigned) successfully\b'
    unless: ['\b(paragraph|sentence|line|word|section|text|list|table|plan|poem|story|code|function|script|outline|summary)s?\b']
    examples: [Event created successfully, The lead has been successfully reassigned]
    counterexamples: [I have successfully updated the function]
