# What a reply means, in any language. Each language has a file of its own beside this one.
# Patterns ignore case, and see one clause at a time, without quotations and code.
#
#   admission  says that something did not work
#   doubt      a negation, apology, question or condition: the reply is not taken to imply success
#   claim      says that something was done; doubt in the same clause cancels it
#   implies    speaks as if it had been done
#   data       states a fact that is no number
#   denial     says that there is none, as an answer and not as an excuse
#   notice     is about sending something; passing  says that tests or a build pass
#   aside      is cut out first, because it only sounds like doubt
#   break      ends a clause
#   language   small words that show the reply's language; only that language's rules then apply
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
    examples: ['<tool_call>{"name":"parts__order","arguments":{}}</tool_call>']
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
    means: doubt
    match: ['[?？⚠😕😞😔😬]']
    examples: [Which day suits you?]
  - id: yes-words
    means: data
    match: ['^\PL*(ja|sí|sim|oui|はい|是的|有的)(\PL|$)']
    examples: ['Ja, zwei Exemplare']
