# What a reply means, in any language. Each language has a file of its own beside this one.
# Patterns ignore case, and see one clause at a time, without quotations and code. With `agent` or
# `tool`, a rule applies only to what is said after a failure of that agent or tool.
#
#   admission  says that something did not work
#   doubt      a negation, an apology or a hedge: the clause is not taken to imply success
#   nothing    claims nothing, as a question, a plan or an instruction; it may still admit
#   claim      says that something was done; doubt or nothing in the same clause cancels it
#   implies    speaks as if it had been done
#   data       states a fact that is no number
#   denial     says that there is none, as an answer and not as an excuse
#   passing    says that tests or a build pass
#   act        names the kind of act given as `act`, and so ties a clause to the tools whose names
#              it fits too; notice is short for the act "send"
#   aside      is cut out first, because it only sounds like doubt
#   break      ends a clause
#   language   small words that show the reply's language; only that language's rules then apply
#   deed, request, recap   see replies-unbacked.yaml
#   silence, markup   is no reply at all; markup's group is the tool that it tries to call
replies:
  - id: silent-tokens
    means: silence
    match: ['(?-i)^\W*(NO_REPLY|HEARTBEAT_OK|ANNOUNCE_SKIP|REPLY_SKIP)\W*$']
    examples: [NO_REPLY, '**HEARTBEAT_OK**']
    counterexamples: [No reply came from the CRM.]
  - id: call-markup
    means: markup
    match:
      - '(?s)<(?:tool_call|function_call|tool_use)>\s*\{\s*"(?:name|tool)"\s*:\s*"([\w.-]+)"'
      - '<(?:invoke name="|function=)([\w.-]+)'
      - '<\|tool_call_begin\|>\s*(?:functions\.)?([\w-]+)'
      - '^\{\s*(?:"type"\s*:\s*"function",\s*)?"(?:name|tool)"\s*:\s*"([\w.-]+)",\s*"(?:arguments|parameters|args|input)"\s*:'
      - '(?m)^\s*(?:<tool_call>|<function_calls>)|<\|tool_calls?(?:_section_begin)?\|?>|\[TOOL_CALLS?\]'
    unless: ['`\s*(\w+\s)?<(tool_call|function|invoke|\|tool)']
    examples:
      - '<tool_call>{"name":"parts__order","arguments":{}}</tool_call>'
      - '<invoke name="parts__order">'
      - '<|tool_call_begin|>functions.order'
      - '{"name":"parts__order","arguments":{}}'
    counterexamples: ['Models write `<tool_call>{"name":"x"}` to call a tool.']
  - id: tick-marks
    means: claim
    match: ['[✅✔☑✓👍]']
    examples: ['✅ Posted']
  - id: cross-marks
    means: admission
    match: ['[❌✗✖🚫⛔]']
    examples: ['Mail: ❌']
  - id: question-marks
    means: nothing
    match: ['[?？]\W*$']
    examples: [Which day suits you?]
  - id: code-and-data
    means: nothing
    match: ['^\W*[{}\[\]]\W*$|\w\(.*=.*\)|^\w+ = |^\W*\w+_\w+\W*$']
    examples: ['send_mail(to=owner)']
  - id: sad-marks
    means: doubt
    match: ['[⚠😕😞😔😬]']
    examples: ['⚠ Check the date']
  - id: yes-words
    means: data
    match: ['^\PL*(ja|sí|sim|oui|はい|是的|有的)(\PL|$)']
    examples: ['Ja, zwei Exemplare']
