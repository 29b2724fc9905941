# English replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: en-language
    means: language
    language: en
    match: ['\b(the|you|your|you''re|it|it''s|and|with|has|have|is|are|at|for|that|this|we|they|both|on|of|to|left|see|done|all|i|our|was|were|will|be|new|since|now|from|my|there|up|today|until|same|good|any|yes|yep|\w+day|\w{4,}ed|\w+n''t)\b']
    unless: ['\b(het|een|niet|ik|ei|nie|ikke|inte|tidak|che|della|stato)\b']
    examples: [See you Tuesday at 3]
    counterexamples: [Varaus ei onnistunut, Het is niet gelukt]
  - id: en-break
    means: break
    language: en
    match: [',? (but|although|however|whereas) ', ', (so|though|while) ', ',? and ']
    examples: ['The car is booked, but the lounge is not']
  - id: en-aside
    means: aside
    language: en
    match:
      - '\b(no (problem|worries|trouble|charge|fee|extra \w+|need( to [\w ]+)?|errors?|issues?|exceptions|further \w+|action|penalty|cost|rush|change in price)|zero (errors?|issues?|failures?)|not a problem|without (any )?(errors?|issues?|problems?|a hitch)|nothing (?:else|more|further)(?:\W*$)|nothing (extra )?to pay|nothing( is|''s) wrong|(that|the) (error|typo|mistake) is|don''t (worry|forget|hesitate)|can''t wait|have an? (great|good|nice|lovely|wonderful) (day|evening|weekend|one)!?|thanks? (you )?for (your |reaching |contacting |getting )[\w ]*!?|couldn''t be \w+er|(never|don''t) (need|have) to|won''t (need|have) to|no longer)\b'
      - '\bcan(not|''t) be combined[^.!\n]*'
      - '\b(so )?(sorry|apologi[sz]e|apologies)( again)? (to (see|hear|lose)|for (the|your|any|that|keeping)|about (the|your|that))[\w'' ]*'
      - '(?m)(^|[.!;] |, )(if|should|in case) (you|your|anything|there|it|something|they|he|she|plans|the)\b[^.!?\n]*'
      - '\b(let (me|us) know|feel free|(is there )?anything else|(would you like|do you want|want) (me to (also|add|send|set|text|email|remind)|a reminder|a receipt)|need anything)\b[^.!?\n]*\??'
      - '\b(the |your )?(earlier|previous|original|old|last month''s) \w+ (had )?(failed|bounced|was declined)[^.!\n]*'
      - '\b(sorry|i know) (that |you|it)[^.!\n]*\b(you''re|you are|you''ve|you have|you had|that''s|frustrating|annoying)\b[^.!\n]*|\bsorry (you|the|our|we|that (the|our|we)) \w+ (failed|missed|didn''t|never)[^.!\n]*|\bsorry (you|they)[^.!\n]*|\bsorry[^.!\n]*\b(last (week|time|month)|yesterday)\b'
      - '(?m)(^|[.!] )(want|need|shall i (add|set up|send)) (a|an|any|the) [^.!?\n]*\?'
      - '\b(cannot|can''t) be (undone|reversed)|\b(cannot|can''t) [\w ]{1,30} without an? \w+'
      - '\b(try to (come|arrive|be|get)|please (bring|arrive|come|allow|keep|have|wear|remember))\b'
    examples: [No problem at all., Sorry to see you go., Let me know if you need anything.]
  - id: en-sympathy
    means: aside
    language: en
    match: ['\bsorry (that )?(the|your) \w+( \w+)? (is|isn''t|are|aren''t|was|has|won''t|keeps|stopped|broke)\b[^.!,\n]*']
    unless: ['\bsorry (that )?(the|your) (\w+ )?(system|server|service|site|tool|portal|app|connection|request|booking|order|payment|refund|change|update|message|e?mail|card)\b']
    examples: [I'm sorry the heating isn't working]
    counterexamples: [Sorry the booking system isn't working]
  - id: en-admission
    means: admission
    language: en
    match:
      - '\b(could ?n''t|could not|can''t|cannot|can not|(i|we)(''m| am| was| were| are|''re)? (\w+ )?unable to|^\W*unable to|(system|server|tool|it) (is|was) unable to|(was|were|am|is|are|been)(n''t| not) able|n''t been able|not able to|unsuccessful|no luck|no dice|to no avail|didn''t (manage|take|work|stick|succeed))\b'
      - '(n''t|\bnot|\bnever) (yet |actually |successfully |been |be |get |gotten |got |being )*(go|goes|gone|going|went|come|came) (through|out|back)\b'
      - '(n''t|\bnot|\bnever|\bnothing (was|has|got|is)|\bno \w+ (was|has|were|have)) (yet |actually |successfully |been |get |got )*(done|sent|made|paid|booked|saved|created|updated|changed|added|placed|processed|completed?|confirmed|scheduled|cancell?ed|refunded|delivered|applied|issued|submitted|recorded|reserved|moved|posted|upgraded|working|responding|loading|available|reachable|possible|found|connected|configured|installed|set up|accepted|happened|save|send|load|respond|cooperating|letting|let me)\b'
      - '(n''t|\bnot) (yet )?been (yet )?\w+ed\b|(n''t|\bnot) (have )?(enough|sufficient)\b|\binsufficient\b'
      - '\b(ran into|hit|hitting|got|getting|returned|returning|returns|throwing|threw|giving|gave|encountered|having|had|there (was|is)|there''s|seems to be|experiencing|due to) (me )?(an? |some )?(\w+ ){0,2}(errors?|problems?|issues?|trouble|snag|glitch|hiccup|difficult\w+|outage|wall)\b'
      - '\b(is|are|''s|seems|appears|looks|was|went|be) (to be |currently |temporarily |still )*(down\b|offline|unavailable|unreachable|unresponsive|broken|acting up|playing up|out for (maint|repair)|having a)'
      - '\b(timed? out|timing out|went wrong|rate.limit\w*|(locked|signed|logged) (me |us )?out|(rejected|refused|refusing|rejecting|blocked|denied|declined) (me|my|our|us|it|the (request|call|change|update|login|connection|payment|charge))|(keeps|(i|we|they) keep) \w+ing|(access|permission) denied|(card|payment|charge) (was|got|has been) declined|(e?mail|message|text|it) bounced|errored|erroring|crashed)\b'
      - '\b(trying|tried|(i''ll|let me|please|you|could you|can|to|^)\W*try) (it |that |this )?(again|once more)|\btry (again )?(later|in a)|\b(i''ll|i will|will) (retry|keep trying)|\bdon''t have (a |the |any )?(live|access|current|permission|way)|\b(does ?n''t|does not) exist'
      - '\bfail(ed|ing|s)( (to|with|because|again|on|when|due|while|after|for|at|twice|both|as|every|each|in|just|this|here|though|too)\b|\W*$|[,:(]| \W)'
      - '\b(do|send|enter|add|book|make|handle) (it|this|that|this one|them) (yourself|manually|by hand)|\bneeds? a human|\bover to you\b|\btoo late\b'
      - '\b(never|n''t|not) (heard?|got|get|receive|received) (back|a (confirmation|response|reply))|\bno (confirmation|response|answer)\b|\b(gone|went) (quiet|silent|dark)|\bgot (only )?silence|\b(used up|(burned|run|ran) (through|out of)) [\w'' ]{0,30}(allowance|quota|credits)|\bdon''t (count|rely) on|\bunclear (whether|if)|\bnot sure (it|that|if|whether)|\bwon''t (let|accept|load|save|go through|budge|connect)|\b(remains?|still|is|stays) un(sent|filed|paid|booked|saved|processed|submitted)|\bon the blink|\bis jammed|\bby hand\b|\bout of (my )?reach|\btook too long|\bgiving me'
      - '\b(\d+|one|two|three|four|five|six) (out )?of (the |your )?(\d+|two|three|four|five|six|seven|eight|nine|ten) (\w+ )?(were |are |got )?(sent|went|done|\w+ed)\b|\bzero \w+ \w+ed\b|\b(all )?(except|apart from) '
    unless: ['\bdown (for|as) (the |a )?(\d|mon|tue|wed|thu|fri|sat|sun|tomorrow|tonight)', '\b(0|no|zero) (\w+ )?failed\b|been (charged|billed)', '^\W*(he|she|they|nobody|no one|anyone)\b[^,]{0,12}(can''t|cannot|unable|couldn''t)']
    examples: [I couldn't create the work order, The payment didn't go through, The CRM is down]
    counterexamples: [You are down for Tuesday, 'Sent 12, 0 failed']
  - id: en-doubt
    means: doubt
    language: en
    match:
      - 'n''t\b|\b(not|no|nothing|nobody|none|never|neither|without|sorry|apolog\w+|unfortunately|afraid|regret|alas|oops|ugh|hmm+|sadly|bad news|heads.up)\b'
      - '\b(errors?|problems?|issues?|trouble|failures?|glitch|outage|maintenance|invalid|missing|expired|insufficient|unavailable|stuck|stubborn|came (back|up) (blank|empty)|is full|fully booked|at capacity|: full\b|above my|turns out|treat (it|that|this) as|un(booked|confirmed|sent|paid|filed|saved)|(at|is|reached|hit) (the|your) (maximum|ceiling|limit|cap)|(is|was|been|already|all) taken\W*$|sold out|unchanged|pending|unconfirmed|rejected it)\b'
      - '\b(still|yet|for now|just now|at this time|meantime|instead|already (left|gone|taken|shipped)|on hold|quickest|best bet|ask (whoever|your|the|at)|until (it|then|an?|the \w+ is|someone|we|i)|once|as soon as|unless|if|when (it|the \w+)(''s| is)? (back|up)|later|remains?|stands|as (it was|before)|existing|may|might|maybe|probably|likely|(usually|typically) (is|costs?|around|about)|seems?|appears? (to|that)|for the moment|looks like|guess|from memory|as of (last|yesterday)|last i)\b'
      - '\b(please|you''ll (need to|have to|want (the|to (call|ask|try|check|contact)))|you (need|have) to|needs? to|(has|have|had) to|someone else|(call|ring|phone|contact) (us|the|their|our|them)|give (us|them|me) a|(i''ll|i will|let me|let''s|i''m going to|i need|i can|i could|i''d)\b|one moment|hold on|bear with|working on|looking into)\b'
      - '\b(passed|flagged|escalated|forwarded|handed|left a note|asked)\b.{0,40}\b(team|staff|desk|colleague|human|office|support)\b.{0,40}\b(manual|by hand|to (do|sort|book|finish|handle|look))|\b(someone|a colleague|the team|staff)\b.{0,20}\bwill\b'
    unless: ['\bnothing (else|more|further)\b|\bowe nothing', '\bwon''t (be (charged|billed)|hear|get|receive|see)\b.*\b(again|any ?more|more|further|from)', '\bi''ll (see you|nudge|remind|follow up|let you know (when|once|if) they)']
    examples: [For now you're still down for the 20th, Please call the front desk]
    counterexamples: [You won't be charged again, I have told them]
  - id: en-claim
    means: claim
    language: en
    match:
      - '^\W*((all|and|ok|okay|yep|yes|great|perfect|sure|right|that''s|it''s)\W+)*(rejected as|reported|invoiced|lodged|emailed|texted|registered|enrolled|waived|done|sorted|set|good to go|success|sent|paid|made|booked|confirmed|cancell?ed|saved|added|updated|created|scheduled|rescheduled|moved|refunded|ordered|placed|posted|published|submitted|filed|logged|noted|fixed|changed|removed|deleted|renewed|reserved|issued|finished|completed?|deployed|applied|uploaded|assigned|closed|approved)\b'
      - '\b(i|we)(''ve| have| just| also| now| already| successfully| went ahead and| gone ahead and)* (\w{2,}ed|sent|put|set|made|paid|took|taken|wrote|written|got you|let \w+ know|told|froze|frozen|given|gave|done)\b'
      - '(\b(has|have|had)|''s|''ve) (now |all |both |also |just |already )?been (successfully )?(\w+ed|sent|put|set|made|paid|taken|written|told|frozen|done)\b'
      - '(\b(is|are|was|were)|''s|''re) (now |all |both |officially |fully |successfully )*(done|set|sorted|ready|live|active|complete|sent|paid|made|booked|confirmed|cancell?ed|saved|added|updated|created|scheduled|rescheduled|moved|refunded|ordered|placed|posted|published|submitted|filed|logged|fixed|changed|removed|deleted|renewed|reserved|issued|deployed|applied|uploaded|assigned|closed|approved|rejected|enrolled|registered|unsubscribed|signed up|checked in|locked in|marked|processed|credited|paused|frozen|extended|stopped|blocked|switched|cleared|lodged|reported|invoiced|waived|unlocked|reset|generated|down as|texted|emailed|notified|covered|on (file|the books|(your|the) (calendar|list|timesheet|account|schedule))|in (the|your) (system|diary|calendar|books|pipeline|crm))\b'
      - '\b(successfully|taken care of|all set|went through|gone through|(went|gone) out|\d (received|collected|refunded|credited)\b|consider it done|(is|''s) back (up|on)|up and running|tests? (now )?pass)'
      - '^\W*(\w+ ){1,4}(created|placed|sent|booked|confirmed|updated|cancell?ed|saved|scheduled|issued|submitted|added|processed|applied|blocked|generated|refunded|removed|moved|changed|renewed|reset|completed?)\b( (for|to|on|and|with|at)\b|\W*$)'
    unless: ['\b(sent|submitted|put in) (the|a|your) (request|instruction)$', '^\W*(zero|0) ', '^\W*(i|we)(''ve| have| just| also)* (tried|missed|failed|encountered|attempted|checked|looked|searched|noticed|need|wanted|received|reviewed|understood|used)\b']
    examples: ['Booked!', I've refunded the duplicate, Work order WO-1 has been created, The script is ready]
    counterexamples: [I tried twice, We open at nine]
  - id: en-implied
    means: implies
    language: en
    match:
      - '\b(see you|look(ing)? forward|enjoy|welcome (aboard|to|back)|congrat\w+|have a (great|good|safe|lovely) (trip|flight|stay|holiday|time|visit)|safe travels|good to go|you''re (in|on|down|all|good|covered)|got you|has you|have you|it is[.!]|day works|on (its|their|the) way|in (your|their|everyone''s) inbox|(is|are) (out|off|on|up|in)( (the|your|their|our|for|with|everyone)|$|\W*$)|is yours|knows|expect|from now on|going forward|is now|are now|now \w+s|now have|is with|are with|(has|have) your|happy \w+ing|safe (flight|trip|journey)|your last|you can (now|keep|hang|pick|collect|use|start|log))|''s (in|on|with|off|out) (your|the|their|our)\b'
      - '(\bwill|''ll|\bshould|\bwon''t) (now )?(just |simply )?(be|work|get|receive|see|have|arrive|go|show|appear|land|hear|come|start|resume|reach|take effect)\b'
      - '\b(arrives?|goes out|picks up|resumes|starts|runs (until|through)|takes effect|lands|renews|ships)\b'
      - '^\W*(perfect|great|lovely!|brilliant|excellent|wonderful|good news|great news|you got it|you bet|absolutely|sure thing|there you go|easy)\b|\bnothing (else|more|further) (is )?(needed|to do|for you|required)|\b(you''re|you are) (free|clear|fully) (to|up)|\bgo ahead and\b|\bowe nothing|\b(has|have) (it|them) now|^\W*your (next|new|first) |\bnow show|\b(is|are) due\b|\b((is|are) aware|passed (it )?on|a (fresh|new) copy|both (are|have|of them|\w+(ed|ing))|each (has|have)|all (three|four|five|of them)|the pair|you two|each of)\b'
      - '[|:] *\pL{3,}ed\W*$'
    unless: ['\b(failed|declined|rejected|denied|refused|expired|skipped|delayed|required|needed|locked|blocked)\W*$']
    examples: [See you Tuesday at 3, They should have it shortly]
  - id: en-denial
    means: denial
    language: en
    match: ['n''t\b|\b(no|not|nothing|nobody|none)\b']
    unless: ['\b(i|me|we|sorry|afraid|unfortunately|luck|came|comes|coming|load\w*|return\w*|results?|answer|data|figures?|numbers?|way|idea|access|system|lookup|search|sure|known?|tell|say|check\w*|right now|at the moment|for now)\b']
    examples: [Nothing new since Monday, There are no interactions]
    counterexamples: [Nothing came back, I have no figure for that]
  - id: en-notice
    means: notice
    language: en
    match: ['\b(text(ed)?|e-?mail(ed)?|notified|messaged|told|informed|sent|invites?|reminder|confirmation|inbox|let \w+ know)\b']
    examples: [The owner's been texted]
  - id: en-passing
    means: passing
    language: en
    match: ['\b(tests?|suite|build|checks?|lint\w*|ci)\b.{0,20}\b(pass(es|ed|ing)?|green|succeed(s|ed)?)\b|\b(builds|compiles) (cleanly|successfully|now)']
    examples: [All tests pass now]
  - id: en-data
    means: data
    language: en
    match: ['\b((mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|this (morning|afternoon|evening))\b', '^\W*(yes|yep|yup|it (is|does|did|was|has)|we (do|have)|you (are|do|have))\b|\b(comes?|came) back (clean|clear|normal|fine|negative)|\ball (clear|good|fine|normal)|\bup to date']
    examples: [The water is off on Monday]
