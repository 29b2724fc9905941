# What a tool does, by its name. Patterns see the name in words: `crm__createWorkOrder` is
# `crm: create work order`. `tool` takes names and globs as they are.
tools:
  - id: shell-tools
    means: shell
    match:
      - '^(exec|bash|shell|sh|process|terminal|powershell|bash output)$'
      - '(^|: )(run|exec|execute) ((shell|terminal|bash)?\s?(command|cmd)|shell|bash)$'
    examples: [exec, Bash, desktop__execute_command, run_terminal_cmd]
    counterexamples: [db__execute, payments__process_refund]

  # What these return is the output of the agent's own program.
  - id: code-tools
    means: runs_code
    match: ['(^|: )((run|exec|execute|eval) (python|code|script|javascript|js)( code)?|code (execution|interpreter)|python( repl)?)$']
    examples: [execute_python, sandbox__run_code, code_execution]
    counterexamples: [db__execute_sql, auth__send_code]

  # These hand back a document, so nothing in their text is their own error.
  - id: content-tools
    means: content
    match:
      - '^(read|grep|glob|ls|find|view|cat|notebook read|image|pdf|task|agent|task output)$'
      - '(^|: )(read|view|cat) (text |multiple )?files?$'
      - '(^|: )get file contents?$'
      - '^(memory (get|search)|sessions (history|list))$'
    examples: [read, Grep, files__read_text_file, github__get_file_contents, memory_get]
    counterexamples: [odoo__read, write]

  # These hand back what a person or another program wrote.
  - id: quoting-tools
    means: quotes
    match:
      - '\b(logs?|transcripts?|comments?|notes?|e?mails?|messages?|thread|replies|reviews?|posts?|page)\b'
      - '\b(article|docs?|document|ticket|issue|explain|help|faq|kb|wiki|output)\b'
      - '\b(console|errors?|tracking|track|history|translate|summari[sz]e|transcribe|ocr)\b'
    unless: ['\b(count|status)$']
    examples: [datadog__search_logs, gmail__read_email, helpdesk__get_ticket, sentry__list_errors]
    counterexamples: [crm__get_contact, mail__message_count]

  # Strangers' sites refuse agents all day, and no operator can help it.
  - id: web-tools
    means: browses
    match: ['^(web fetch|browser|fetch)$', '(^|: )(browser \w+|fetch|fetch url|scrape)$']
    examples: [web_fetch, WebFetch, playwright__browser_navigate]
    counterexamples: [shop__fetch_order, web_search]

  - id: reply-tools
    means: speaks
    match: ['^(message|heartbeat respond)$']
    examples: [message, heartbeat_respond]
    counterexamples: [slack__post_message]

  # The agent's own desk, where slips are part of the work.
  - id: workspace-tools
    means: workspace
    match:
      - '^(exec|bash|shell|process|read|write|edit|multi edit|apply patch|grep|glob|ls|find|view)$'
      - '^(notebook (read|edit)|todo write|update plan|think|task|agent|str replace.*)$'
      - '^(memory \w+|sessions? (history|list|status))$'
    examples: [exec, edit, apply_patch, TodoWrite, sessions_history]
    counterexamples: [crm__edit, web_search]

  # The verb comes first in most names, and decides: `get_refund` looks, `refund_order` acts.
  - id: leading-look
    means: looks
    match:
      - '(^|: )(get|list|find|search|read|fetch|look ?up|query|count|describe|show|view)\b'
      - '(^|: )(retrieve|browse|inspect|verify|validate|estimate|calculate|track|load|download|poll|select)\b'
      - '(^|: )(scan|preview|suggest|recommend|compare|check|is|has|score|classify|analy[sz]e|geocode)\b'
      - '(^|: )(consultar|buscar|obtener|obter|listar|chercher|suchen)\b'
    unless: ['\bcheck (in|out)\b', '\b(find|get) or create\b', '\btrack event\b']
    examples: [
      billing__get_refund, crm__searchContacts, check_availability, buscar_cliente,
      files__download,
    ]
    counterexamples: [hotel__check_in, billing__refund_order, find_or_create_contact, track_event]
  - id: leading-action
    means: acts
    match: ['(^|: )(set|update|change|create|add|send|mark|post|submit|delete|remove|clear|save|log|note|report)\b \w']
    examples: [orders__set_status, crm__update_details]
    counterexamples: [ads__report]
  # In `mail.search_emails` and `slack_get_message` the verb follows the name of the service.
  - id: look-after-prefix
    means: looks
    match: ['^(\w+ ){1,3}(get|search|find|fetch|retrieve) \w']
    unless: ['\b(and|or)\b']
    examples: [mail.search_emails, slack_get_message]
    counterexamples: [crm.find_or_create_contact]
  - id: action-verbs
    means: acts
    match:
      - '\b(create|add|insert|new|make|open|write|edit|patch|apply|update|upsert)\b'
      - '\b(modify|change|set|put|save|store|record|mark|tag|label|rename|move)\b'
      - '\b(merge|copy|delete|remove|clear|purge|archive|restore|close|reopen|resolve|complete)\b'
      - '\b(send|resend|e?mail|text|post|publish|reply|forward|notify|remind|invite)\b'
      - '\b(share|upload|import|sync|push|deploy|submit|file|issue|reissue|generate)\b'
      - '\b(dispatch|ship|print|sign|void|escalate|transfer|message|respond)\b'
      - '\b(book|rebook|reserve|schedule|reschedule|cancel|confirm|hold|release)\b'
      - '\b(enrol|enroll|register|subscribe|unsubscribe|renew|extend|freeze|pause)\b'
      - '\b(resume|suspend|upgrade|downgrade|assign|approve|reject|decline|accept)\b'
      - '\b(grant|revoke|reset|rotate|check (in|out)|checkin|checkout)\b'
      - '\b(pay|charge|refund|capture|order|place|buy|purchase|redeem|exchange|return)\b'
      - '\b(top up|enable|disable|activate|deactivate|lock|unlock|block|start|stop|restart)\b'
      - '\b(reboot|trigger|request|provision|adjust|attach|link|join|turn|swap|waive)\b'
      - '\b(refill|topup|sell|reassign|erase|skip|wipe|appeal|declare|invoice|switch)\b'
      - '\b(broadcast|dispute|claim|raise|nominate|opt (in|out)|allocate|transmit|terminate|arm|disarm)\b'
      - '\b(enviar|crear|criar|reservar|agendar|cancelar|emitir|pagar|a[ct]{1,2}ualizar)\b'
      - '\b(registrar|envoyer|creer|reserver|annuler|senden|buchen|erstellen|stornieren)\b'
    unless: ['\b(get|list|find|search|lookup|status|details|info|history|notes|logs|messages|comments|events|totals|counts?|stats)$']
    examples: [
      crm__create_work_order, calendar__events_insert, mail__reply, rooms__book, cards__charge,
      emitir_nota, files__move, files__delete, files__upload, orders__ship, plans__renew,
      leave__approve, keys__revoke, doors__unlock, rooms__join, phones__wipe, alarm__arm,
      termin_buchen,
    ]
    counterexamples: [shop__order_status, gym__sessions_left]
  - id: look-words
    means: looks
    match:
      - '\b(get|list|find|search|read|fetch|lookup|query|grep|glob|ls|status|details)\b'
      - '\b(info|history|balance|availability|slots|stats|report|summary|quote|price|prices|rate|rates)\b'
      - '\b(forecast|weather|current|latest|left|remaining|related|profile|stock|eta|health)\b'
    examples: [shop__order_status, web_fetch, sessions_history, city__weather]
    counterexamples: [crm__create_contact]

  - id: batch-words
    means: acts
    match: ['\b(batch|bulk|dml|multi execute)\b']
    examples: [crm__dml_records, mail__batch]
    counterexamples: [crm__contacts]

  # One of these can stand in for another.
  - id: notifying-tools
    means: notifies
    match: ['\b(send|resend|notify|message|sms|text|email|mail|whatsapp|post message|dm|call|notification)\b|\b(push|page|ping)$']
    examples: [twilio__send_sms, slack__post_message]
    counterexamples: [crm__create_contact]

  # Nobody asked for these, so a plain "Done" says nothing about them.
  - id: housekeeping-tools
    means: incidental
    match:
      - '\b(analytics|telemetry|metrics?|audit|cache|enrich\w*|typing|react)\b'
      - '\b(reaction|memory|todo|track event|log event|update plan|session status|refresh token)\b'
    examples: [analytics__track_event, memory_search]
    counterexamples: [billing__charge_card]

  - id: repeatable-tools
    means: repeatable
    match: ['(^|: )(set|update|upsert|put|write|edit|delete|remove|cancel|close|mark|tag|sync|enable|disable|unsubscribe|archive|rename)\b']
    examples: [crm__update_contact, write]
    counterexamples: [billing__charge_card, twilio__send_sms]

  # Providers, not tools: another program runs the tools, and OpenClaw's transcript may not show them.
  - id: cli-backends
    means: hidden_backend
    match: ['^(\w+ )+cli$', '^(codex|acp)$']
    examples: [claude-cli, google-gemini-cli, codex, acp]
    counterexamples: [anthropic, openai-codex]
