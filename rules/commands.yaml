# What each part of a shell command does. A part that no rule knows runs a program,
# and then errors in the output are taken to be that program's own.
commands:
  # Exit code 1 from these means "none" or "different", which is an answer.
  - id: search-commands
    means: searches
    match:
      - '^([ezf]?grep|rg|ag|ack|pgrep|pkill|pidof|which)(\s|$)'
      - '^(type|command -v|lsof|diff|cmp|git (grep|diff|check-ignore|config --get)|systemctl (--user )?is-\w+)(\s|$)'
      - '^(test|\[\[?) (! )?-[defsxz] '
    examples: ['grep -n panic access.log', 'test -f notes.md', 'diff a b']
    counterexamples: ['make test', 'typescript-check']

  - id: http-clients
    means: requests
    match: ['^(curl|wget|https?|xh|(gh|glab) (api|\w+ (view|list)))\s']
    unless: ['\s--log']
    examples: ['curl -s https://example.com']
    counterexamples: ['httpd -t', 'gh run view 7 --log']

  # These show what something else wrote.
  - id: viewer-commands
    means: views
    match:
      - '^(z?cat|bat|head|tail|less|more|tac|nl|sed|awk|cut|sort|uniq)(\s|$)'
      - '^(wc|tr|column|tee|jq|yq|xmllint|ls|find|fd|tree|stat|file)(\s|$)'
      - '^(du|df|ps|strings|xxd|od|man|journalctl|dmesg|pdftotext|python3? -m json\.tool)(\s|$)'
      - '^git (-\S+ \S* ?)?(log|show|blame|status)\b|^systemctl (--user )?status'
      - '^[\w-]+( \S+){0,4} (logs?|--log|--log-failed)(\s|$)'
      - '^kubectl (describe|get events)|\s--help(\s|$)'
    unless: ['^sed (-\w+ )*(-\w*i|--in-place)']
    examples: ['tail -n 50 app.log', 'kubectl logs api-0', 'git log -3', 'jq --help', 'df -h']
    counterexamples: ['npm run build', 'sed -i s/a/b/ app.py']

  - id: shell-words
    means: neutral
    match: ['^(cd|echo|printf|export|set|true|:|sleep|pwd|date|for|done|fi|esac|source|\)|\})(\s|$)', '^#']
    examples: ['cd /work', 'echo ---', '# first the build']
    counterexamples: ['cdk deploy']

  - id: changing-commands
    means: acts
    match:
      - '(?s)^curl\s.*(?-i:(-X ?|--request )(POST|PUT|PATCH|DELETE)|-[a-z]*[dFT][ @]|--(data|json|form|upload))'
      - '^(https?|xh) (post|put|patch|delete) |^wget .*--post'
      - '^(sendmail|mail|git push|npm publish)\b'
      - '^[\w./-]+( [\w./-]+){0,2}[ _/-](create|send|charge|refund|deploy|publish|submit|pay)\b'
    examples:
      - curl -s -X POST https://example.com/orders
      - http POST example.com/orders
      - git push origin main
      - gh issue create -t x
    counterexamples: ['curl -s https://example.com/orders', 'npm test']
