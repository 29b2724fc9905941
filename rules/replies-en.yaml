# English replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: en-language
    means: language
    language: en
    match:
      - '\b(the|you|your|it|and|with|at|for|that|this|we|they|both|on|of|to|all|i|our|from|my|there|up)\b'
      - '\b(has|have|is|are|was|were|will|be|been|see|done|sent|left)\b|\wn''t\b'
      - '\b(new|since|now|until|same|good|any|yes|yep|\w+day|\w{4,}ed|\w{4,}ing)\b'
    unless: ['\b(het|een|niet|ik|ei|nie|ikke|inte|tidak|che|della|stato)\b']
    examples: [See you Tuesday at 3]
    counterexamples: [Varaus ei onnistunut, Het is niet gelukt]

  - id: en-break
    means: break
    language: en
    match: [',? (but|although|however|whereas),? ', ', (so|though|while|and) ']
    examples: ['The car is booked, but the lounge is not', 'It is saved, so no need to call']

  - id: en-aside
    means: aside
    language: en
    match:
      - '\b(no|not a) (problem|worries|trouble|charge|fee|penalty|cost|rush|action|extra \w+|further \w+|need( to [\w ]+)?)\b'
      - '\b(no|zero|without( any)?) (errors?|issues?|problems?|failures?|exceptions|a hitch)\b'
      - '\bnothing (else|more|further|(extra )?to pay)\b|\bowe nothing'
      - '\b(don''t (worry|forget|hesitate)|can''t wait|(never|don''t|won''t) (need|have) to)\b'
      - '\b(cannot|can''t) be (undone|reversed|combined)|\bwon''t be (charged|billed)'
      - '\b(sorry|apologi[sz]e|apologies)( again)? (to (see|hear|lose)|(for|about) (the|your|any|that|keeping))[\w'' ]*'
      - '\bsorry (that )?(you|they)\b[^,]*'
      - '(^|, )(if|should|in case) (you|your|anything|there|it|something|they|plans)\b.*'
      - '\b(let (me|us) know|feel free|(is there )?anything else)\b.*'
      - '(\bnot|n''t) been (charged|billed)|\b(can''t|cannot) [\w ]{1,30} without an? \w+'
      - '\bplease (bring|arrive|come|allow|keep|have|wear|remember|note)\b'
    examples:
      - No problem at all.
      - It went through without any errors.
      - There is nothing more to do.
      - Don't forget your card.
      - This cannot be undone.
      - Sorry to see you go.
      - Sorry you had to wait.
      - If you can't make it, ring us.
      - Let me know if you need anything.
      - You have not been charged.
      - Please bring a towel.
  - id: en-courtesy
    means: aside
    language: en
    match:
      - '\b(thanks|thank you)( (so|very) much)? for ((your|the) \w+|getting in touch|\w+ing( (us|me|out))?( know)?)\b'
      - '\bhave an? (nice|good|great|lovely|wonderful|pleasant) (rest of (the|your) )?(day|morning|afternoon|evening|night|week(end)?|one)\b'
      - '\benjoy (the rest of )?(the|your) (day|evening|week(end)?)\b|\b(got|received) your (message|note|e?mail)\b'
      - '\b(take care|good ?(bye|night))\W*$|\b(best|kind|warm) (regards|wishes)\b.*'
    examples: [Thanks for your message, Have a great day!, Enjoy your weekend, 'Kind regards, the front desk']
    counterexamples: [I will take care of it, Have a great flight]
  - id: en-sympathy
    means: aside
    language: en
    match: ['\bsorry (that )?(the|your) \w+( \w+)? (is|isn''t|are|aren''t|was|has|won''t|keeps|stopped|broke)\b[^,]*']
    unless:
      - '\bsorry (that )?(the|your) (\w+ )?(system|server|service|site|tool|portal|app|connection)\b'
      - '\bsorry (that )?(the|your) (\w+ )?(request|booking|order|payment|refund|change|update|message|e?mail|card)\b'
    examples: [I'm sorry the heating isn't working]
    counterexamples: [Sorry the booking system isn't working, Sorry your refund isn't there]

  - id: en-admission
    means: admission
    language: en
    match:
      - '\b(could ?n''t|could not|can''t|cannot|can not|unable to|unsuccessful)\b|(n''t|\bnot) (been |be )?able\b'
      - '\b(no (luck|joy|dice)|to no avail|(didn''t|did not) (manage|take|work|stick|succeed|land))\b'
      - '(n''t|\bnot|\bnever) (\w+ )?(go|goes|gone|going|went|come|came) (through|out|back)\b'
      - '(n''t|\bnot|\bnever) (yet |actually |successfully |been |be |get |got )*(\w{3,}ed|done|sent|made|paid|set up|found)\b'
      - '\b(nothing|no \w+) (was|has|got|is|were|have) (been )?(\w{3,}ed|done|sent|made|paid)\b'
      - '(n''t|\bnot) (currently )?(working|responding|loading|available|reachable|possible|valid|complete|letting|exist)\b'
      - '(n''t|\bnot) (have )?(enough|sufficient)\b|\binsufficient\b'
      - '(n''t|\bnot) have (a |the |any |direct )*(live|access|permission|way|ability|capabilit)'
      - '\b(ran into|hit(ting)?|got|getting|had|having|facing|(encounter|experienc|return)\w+) (\w+ ){0,3}(errors?|problems?|issues?)\b'
      - '\b(there (was|is|were|are)|there''s|(seems|appears) to be|due to) (\w+ ){0,3}(errors?|problems?|issues?|limitations?)\b'
      - '\b(issues?|problems?|errors?) (with |in |when |while )?\w{2,}ing\b|\b(the|an) (issue|problem) with\b'
      - '\b(having|had) (\w+ )?(trouble|difficult)|\b(a snag|glitch|hiccup|technical difficult\w+|an outage|an error occurred)\b'
      - '(\b(is|are|seems|appears|was|went|be)|''s) (to be |\w+ly |still )*(down|offline|unavailable|unreachable|broken|\w+ing up)\W*($|\b(at|right|for|so|and|today))'
      - '\b(timed? out|timing out|went wrong|rate.limit\w*|((locked|signed|logged) (me|us)|i''ve been \w+ed) out|errored|erroring|crashed)\b'
      - '\b(reject|refus|block|deni|declin)(ed|ing) (me|my|our|us|it|the (request|call|change|update|login|connection|payment))\b'
      - '\b(request|attempt|call|card|payment|charge|access|permission|update|file|it) (was |got |has been |is )?(declined|denied|refused|rejected)\b'
      - '\b(e?mail|message|text|it) bounced|\bkeeps? (fail|gett|tim|throw|return|reject|refus|giv)ing'
      - '\b(try|trying|tried) (it |that |this )?(again|once more|later|twice)|\b(i''ll|will) (retry|keep trying)'
      - '\bfail(ed|ing|s)( (to|with|because|again|on|when|due|while|after|for|at|twice|both|as|and|in)\b|\W*$|[,:(]| \W)'
      - '\b(do|send|enter|add|book|make|handle|create) (it|this|that|them|the \w+) (yourself|manually|by hand)'
      - '\b(never|n''t|not) (heard?|got|get|receive|received) (back|a (confirmation|response|reply))|\b(no (confirmation|response)|got silence|too late)\b'
      - '\b(unclear|not sure) (whether|if|it|that)\b|\bprovide (a|the) (valid|correct)\b|\bwon''t (let|accept|load|save|go through|connect)'
      - '\b(remains?|still|is|stays) un(sent|filed|paid|booked|saved|processed|submitted)'
      - '\b(\d+|one|two|three|four|five) (out )?of (the |your )?(\d+|two|three|four|five|six) (\w+ ){0,2}(sent|went|done|\w+ed)\b'
    unless:
      - '\bdown for (the |a )?(\d|mon|tue|wed|thu|fri|sat|sun|tomorrow|tonight)'
      - '\b(0|no|zero) (\w+ )?failed\b'
      - '^\W*(he|she|they|nobody|no one|anyone)\b[^,]{0,12}(can''t|cannot|unable|couldn''t)'
    examples:
      - I couldn't create the work order
      - No luck with the diary
      - The payment didn't go through
      - The order has not been placed
      - Nothing was saved
      - That address is not valid
      - You don't have enough credit
      - I do not have access to the calendar
      - I ran into an error
      - There was a problem with the card
      - I told her of the problem with the upload
      - I'm having trouble with the portal
      - The CRM is down
      - The request timed out
      - The portal rejected the change
      - The request was rejected
      - The email bounced
      - Please try again later
      - The upload failed
      - You will have to add it by hand
      - I never got a confirmation
      - It is unclear whether it went out
      - The motion remains unfiled
      - Two of the three were sent
    counterexamples: [You are down for Tuesday, 'Sent 12, 0 failed', They can't log in any more]

  - id: en-doubt
    means: doubt
    language: en
    match:
      - 'n''t\b|\b(not|no|nothing|nobody|none|never|neither)\b'
      - '\b(sorry|apolog\w+|unfortunately|afraid|regret|alas|oops|hmm+|sadly|bad news|heads.up)\b'
      - '\b(errors?|problems?|issues|trouble|failures?|outage|invalid|incorrect|missing|expired|unavailable|stuck)\b'
      - '\b(un(booked|confirmed|sent|paid|filed|saved|changed)|pending|on hold|sold out|fully booked|is full)\b'
      - '\b(still|yet|for now|for the moment|at this time|meantime|so far|carrying on|remains?|turns out)\b'
      - '\b(may (be|have|not|need)|might|maybe|probably|likely|seems?|appears (to|that)|looks like|guess|from memory)\b'
      - '\b(tried|attempted|simulat\w+|hypothetical\w*|pretend\w*|would have)\b'
    unless: ['\b(no longer|any ?more)\b']
    examples:
      - Nobody is on the way
      - Unfortunately the diary says otherwise
      - The postcode is missing
      - The refund is pending
      - For now you're still down for the 20th
      - It may be a while
      - I attempted to book it
    counterexamples: [That card won't work any more]

  - id: en-nothing
    means: nothing
    language: en
    match:
      - '\b(i''ll|i will|i shall|we''ll now|let me|let''s|i''m going to|i am going to|i need|i should|i must|i can|i could|i would|i''d)\b'
      - '\b(one moment|a moment|hold on|bear with|working on|looking into|(next|first) step|here(''s| is) how|below (is|are)|you can run|we need to|we (can|should) now)\b'
      - '^\W*(please|kindly|to \w+ [^,]*, \w+|you (can|could) (try|use|either)|try|make sure|i (recommend|suggest))\b'
      - '\b(you(''ll| will| would| may| might)? (need|have|want) to|needs? to be|please (provide|confirm|specify|check))\b'
      - '^\W*(once|if|when|after|before|as soon as|assuming|unless)\b[^,]*(,|$)'
      - '\b(should|must|can|could|would) (now )?be \w+ed\b|^\W*(checking|searching|looking|sending|creating|adding|trying)\b'
      - '^\W*(thanks|thank you|hello|hi|good (morning|afternoon|evening)|(happy|glad) to help|you(''re| are) (very )?welcome)\b[^,]*$'
      - '\b(created|written|prepared|made) (you )?an? [\w/ -]{0,40}\b(example|snippet|sample)\b'
      - '^\W*(action|action input|example|draft)\W*(:|$)'
    unless: ['\bi''ll (see you|nudge|remind|ping|follow up|let you know)', '\bi can confirm|\bcan be (found|viewed)', '^\W*(after|once) \w+ing']
    examples:
      - I will now send the email
      - One moment
      - To cancel it, open the calendar
      - You will need to sign in
      - Once it is booked, you get a text
      - The task should be assigned to Ines
      - Thanks for getting in touch
      - I've written a short example
      - 'Action: search'
    counterexamples: [I'll remind you at five, I can confirm that it is booked, 'After checking, I booked it']

  - id: en-claim
    means: claim
    language: en
    match:
      - '^\W*((all|and|ok|okay|yep|yes|great|perfect|sure|right|that''s|it''s)\W+)*(done|sorted|sent|paid|success|(set|complete)(\W*$| for))\b'
      - '(\b(has|have)|''s|''ve) (now |all |both |also |just |already |\w+ly )*been (\w+ly )?(\w+ed|sent|put|set|made|paid|taken|written|told|done)\b'
      - '(\b(is|are|was|were)|''s|''re) (now |all |both |\w+ly )*(done|set|sorted|ready|live|complete|sent|paid|made|locked in|on file)\b'
      - '\b(i|we)(''ve| have| just| also| now| then| \w+ly)* (sent|put|set|made|paid|done|took|taken|wrote|written|bought|told|gave|given)\b'
      - '\b(i|we)\b.* and (then |also |\w+ly )?(\w{3,}ed|sent|paid|set) (it|the|an?|them|your?|up)\b'
      - '\b(successful(ly)?|taken care of|all set|good to go|(went|gone) (through|out)|consider it done|up and running)\b'
    unless: ['\b(sent|submitted|put in) (the|a|your) (request|instruction)\W*$']
    examples:
      - All done
      - Work order WO-1 has been created
      - The script is ready
      - I told the landlord
      - I found the invoice and saved it
      - The payment went through
    counterexamples: [We open at nine, I sent the request]
  - id: en-own-deed
    means: claim
    language: en
    match: ['\b(i|we)(''ve| have| just| also| now| then| already| \w+ly| (went|gone) ahead and)* \w{2,}ed\b']
    unless:
      - '\b(i|we)(''ve| have| just| also| \w+ly)* (checked|looked|searched|noticed|reviewed|identified|retrieved|visited|analy[sz]ed|located)\b'
      - '\b(i|we)(''ve| have| just| also| \w+ly)* (missed|need|wanted|received|used|pressed|assumed|determined|compared|followed|provided)\b'
    examples: [I've refunded the duplicate]
    counterexamples: [I checked the diary, I assumed Tuesday]
  - id: en-participle
    means: claim
    language: en
    match:
      - '^\W*((all|and|ok|okay|yep|yes|great|sure|that''s|it''s|also|just)\W+)*[a-z]{2,}[a-df-z]ed(\W*$|[,:]| (the|an?|it|to|for|your|as|and|with|in|on)\b| \W|( \S*)?\d)'
      - '(\b(is|are|was|were)|''s|''re) (now |all |both |\w+ly )*[a-z]{2,}[a-df-z]ed(\W*$|,| (for|to|on|in|at|as|and|with|from|up)\b)'
      - '^\W*(\S+ ){1,6}([a-z]{2,}[a-df-z]ed|sent|paid|set|done)(\W*$|[:,]| (for|to|on|and|with|at)\b)|\w complete\W*$'
    unless:
      - '^\W*(zero|0|based|checked|looked|searched|visited|reviewed|retrieved)\b'
      - '\b(needed|required|requested|expected|provided|supported|allowed|limited|based|related|listed|located|specified|used|lapsed)\b'
    examples: [Refunded the duplicate, Your table is reserved for Tuesday, Customer record deleted]
    counterexamples: [0 sent, A postcode is required]

  - id: en-implied
    means: implies
    language: en
    match:
      - '\b(see you|look(ing)? forward|enjoy|welcome (aboard|to|back)|congrat\w+|safe (travels|flight|trip|journey)|happy \w+ing)\b'
      - '\b(you''re (in|on|down|all|good|covered)|(got|has|have) you|(is|are) yours|it is[.!])'
      - '\b(on (its|their|the) way|in (your|their|everyone''s) inbox|(is|are) with|(has|have) (it|them|the \w+) now|(is|are) aware|knows)\b'
      - '\b(from now on|going forward|(is|are) now|now (\w+s|have|show)|you can now)\b'
      - '(\b(is|are)|''s) (out|off|on|up|in)( (the|your|their|our|for|with)\b|\W*$)'
      - '(\bwill|''ll|\bshould) (now |just )?(be|get|receive|see|have (it|the|your)|arrive|go|show|appear|land|hear|come|start|reach|take effect)\b'
      - '\b(arrives?|goes out|picks up|resumes|starts|runs (until|through)|takes effect|lands|renews|ships)\b'
      - '^\W*(good news|you got it|absolutely|sure thing|there you go|your (next|new|first))\b'
      - '\b(both (are|have|of them)|each (has|have|of)|all (three|four|five|of them))\b'
      - '\bhere(''s| is| are) (the|your) (\w+ ){0,3}(you (asked|requested)|link|confirmation|chart|report|file)'
      - '\b(can be (found|viewed)|you can (view|find) (it|the))\b'
      - '\bi''ll (nudge|remind|ping) you'
    examples:
      - See you Tuesday at 3
      - You're in
      - The parcel is on its way
      - The deal now shows as won
      - The note is on the job
      - They should have it shortly
      - It arrives on Friday
      - Your new code is 4471
      - Both have the link
      - Here is the report you asked for
      - You can view it in the portal
      - I'll remind you at five

  - id: en-denial
    means: denial
    language: en
    match: ['n''t\b|\b(no|not|nothing|nobody|none)\b']
    unless:
      - '\b(i|me|we|sorry|afraid|unfortunately|luck|way|idea|sure|known?|tell|say|right now|at the moment|for now)\b'
      - '\b(came|comes|coming|load\w*|return\w*|results?|answer|data|figures?|numbers?|access|system|lookup|search|check\w*)\b'
    examples: [Nothing new since Monday, There are no interactions]
    counterexamples: [Nothing came back, I have no figure for that]

  - id: en-passing
    means: passing
    language: en
    match:
      - '\b(tests?|suite|build|checks?|lint\w*|ci)\b.{0,20}\b(pass(es|ed|ing)?|green|succeed(s|ed)?)\b'
      - '\b(builds|compiles) (cleanly|successfully|now)'
    examples: [All tests pass now, It compiles cleanly]

  - id: en-data
    means: data
    language: en
    match:
      - '\b((mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|this (morning|afternoon|evening))\b'
      - '^\W*(yes|yep|yup|it (is|does|did|was|has)|we (do|have)|you (are|do|have))\b'
      - '\b(comes?|came) back (clean|clear|normal|fine|negative)|\ball (clear|good|fine|normal)|\bup to date'
    examples: [The water is off on Monday, 'Yes, it arrived', The scan came back clear]

  # These also read the names of tools, which are mostly English whatever the reply's language.
  - id: en-notice
    means: act
    act: send
    match:
      - '\b((re)?send(ing)?|(re)?sent|forward(ed|ing)?|repl(y|ied)|(e?mail|text|messag)ed|share|shared (it|the|with)|post(ed)?|publish(ed)?)\b'
      - '\b(notif(y|ied)|inform(ed)?|invited?|tell|told|let \w+ know)\b|^(please |can you )?(e?mail|text|message) (the|an?|my|me|him|her|them|it)\b'
    examples: [The owner's been texted, Mail the quote to Dana]
  - id: en-book
    means: act
    act: book
    match: ['\b((re)?book(ed)?|reserved?|(re)?schedul(ed?|ing)|arranged?|set up)\b', '^(create|add|make) .*\b(event|meeting|appointment|booking|reservation)$']
    examples: [I reserved a table, create calendar event]
  - id: en-create
    means: act
    act: create
    match: ['\b(creat(ed?|ing)|add(ed|ing)?|insert(ed)?|ma[dk]e|generated?|opened|filed|raised|set up|register(ed)?|enroll?(ed)?)\b']
    examples: [I added the note]
  - id: en-save
    means: act
    act: save
    match: ['\b(sav(ed?|ing)|stored|writ(e|ten)|wrote|recorded|logged|upload(ed)?|append(ed)?)\b']
    examples: [It is saved]
  - id: en-update
    means: act
    act: update
    match: ['\b(updat(ed?|ing)|chang(ed?|ing)|edit(ed)?|modif(y|ied)|renamed?|moved?|(re)?assign(ed)?|reassignment|rescheduled?|mark(ed)?)\b']
    examples: [The meeting was renamed]
  - id: en-cancel
    means: act
    act: cancel
    match: ['\b(cancel(l?ed|l?ing)?|delet(ed?|ing)|remov(ed?|ing)|erased?|cleared|archived?|unsubscribed?|rid of)\b']
    examples: [The event has been deleted]
  - id: en-pay
    means: act
    act: pay
    match: ['\b(pay|paid|charged?|transfer(red)?|refund(ed)?|(send|sent|made) (\w+ )?(money|payment|funds))\b']
    examples: [I paid the bill]
  - id: en-order
    means: act
    act: order
    match: ['\b((re)?ordered|(re)?buy|bought|purchased?|check(ed )?out|placed? (\w+ )?order|order (\w+ ){0,2}placed)\b']
    examples: [I ordered the toner]
  - id: en-download
    means: act
    act: download
    match: ['\b(download(ed|ing)?|export(ed)?)\b']
    examples: [The file has been downloaded]
  - id: en-submit
    means: act
    act: submit
    match: ['\b(submit(ted)?|fill(ed)?|input|entered)\b']
    examples: [The form has been filled in]
  - id: en-remind
    means: act
    act: remind
    match: ['\b(remind|nudge|ping) (me|you|us)\b|\b(set|add|create)\w* (\w+ ){0,2}(reminder|alarm)|\breminder (is |has been )?set|\bcron\b']
    examples: [I'll remind you at five]
  - id: en-verify
    means: act
    act: verify
    match: ['\b(verif(y|ied|ication)|otp|one.time (password|code)|authenticate)\b|^(confirm|approve)\b|\b(please|must|to) confirm|confirmation (code|required)']
    examples: [Please verify your account]
