# The roles of JSON fields. Patterns see the name in words: `errorCode` is `error code`.
# The first rule that fits wins. A field with no role is payload, and payload makes a record.
fields:
  - id: error-fields
    means: error
    match:
      - '^(is |has |user |validation |api )?(errors?|err|fault|(\w+ )?exception|erro|erreur|fehler)$'
      - '^(error|err) ?(code|message|messages|msg|description|type|number|no|name|text|summary|details?|reason|info|response|list)$'
      - '^(odata error|\w+ error (code|message)|fault ?(string|code)|function error|exception (type|message|name)|\w+ user errors)$'
    unless: ['^(last|previous|latest|recent) ']
    examples: [error, errorCode, errmsg, userErrors, faultstring]
    counterexamples: [last_error, error_count, error_rate]
  # These count only for an action, which has then failed for some of its items.
  - id: failed-item-fields
    means: failures
    match:
      - '^(failed|failures|rejected|undelivered)( (count|items|records|rows|ids|messages|recipients|operations))?$'
      - '^(num|total) (failed|errors|failures)$|^(error|failure|failed \w+) count$|^unprocessed items$'
    examples: [failed, failedItems, numErrors, FailedRecordCount]
    counterexamples: [failed_at, failed_logins]
  - id: exit-fields
    means: exit
    match: ['^(exit (code|status)|returncode)$']
    examples: [exitCode, returncode]
    counterexamples: [exit]
  - id: success-fields
    means: success
    match: ['^(ok|is success|success|succes|successful|is successful|((action|request|operation) )?succeed(ed)?|(request|operation) success(ful)?|sucesso|exito)$']
    examples: [ok, success, isSuccess]
    counterexamples: [success_url]
  - id: effect-fields
    means: effect
    match:
      - '^(sent|delivered|created|updated|saved|booked|cancell?ed|accepted|applied|deleted)$'
      - '^(acknowledged|submitted|scheduled|processed|charged|registered|renewed|published|done)$'
    examples: [sent, booked, published]
    counterexamples: [archived, paid]
  - id: status-fields
    means: status
    match:
      - '^(status|stat|state|statut|estado|outcome|(highest )?severity|code?)$'
      - '^(codigo|(http|status|response|result|return) ?(status )?code|http status|result type|ack|object|type)$'
    examples: [status, statusCode, code, http_status]
    counterexamples: [zip_code, payment_status]
  - id: message-fields
    means: message
    match:
      - '^(message|messages|msg|reply text|note|information|notice|issue|diagnostics|detail|title|description|reason|stderr)$'
      - '^(x ?motivo|motivo|mensaje|mensagem)$'
      - '^((developer|user|status|long|friendly|debug|response|result|ret|return) (message|text|msg))$'
    examples: [message, detail, mensaje, developerMessage]
    counterexamples: [subject]
  - id: wrapper-fields
    means: wrapper
    match: ['^(data|results?|return|responses?|envelope|body|meta|payload|output|\w+( \w+)? (response|result|reply))$']
    examples: [data, result, QueryResponse]
    counterexamples: [fields, properties]
  - id: filler-fields
    means: filler
    match:
      - '^(x )?(request|req|trace|correlation|debug|log|tracking|error|span|fbtrace|ray) ?(id|uuid|ref|identifier)$'
      - '^(details|name|code ?name|lang|kind|category|class|level|domain|resource type|sub ?(code|category))$'
      - '^(timestamp|time|date|method|url|uri|endpoint|path|instance|headers|jsonrpc|tool|(api )?version|stdout)$'
      - '^(param|parameter|fields?|pointer|locations|source|causes?|context|extensions|stack( ?trace)?|trace)$'
      - '^(hint|help|suggest\w+( \w+)?|solution|troubleshooting|links?|info|more info|warnings?|retryable)$'
      - '^(policy name|needed|provided|required|limit|remaining|reset)$'
      - '^(doc|docs|documentation|help|info|error|more info) ?(url|uri|link)?$|^retry|^error '
    examples: [request_id, category, timestamp, param, hint, needed, documentation_url]
    counterexamples: [customer_id, amount]
  - id: identity-fields
    means: identity
    match: ['\b(id|sid|uuid|guid|key|number|identifier|reference|ref|sku|slug)$']
    examples: [id, job_id, eventID, InvoiceNumber]
    counterexamples: [valid, paid]
  # A checker that finds fault has done its job.
  - id: finding-fields
    means: finding
    match: ['^(is )?(valid|passed|healthy|deliverable|compliant|eligible|verified)$']
    examples: [valid, isValid]
    counterexamples: [valid_until]

  # In arguments. A call for another person is no retry; nor is one whose first thing is another.
  - id: person-arguments
    means: person
    match:
      - '\b(to|recipients?|target|email|phone|customer|client|patient|member)( id| number| address)?$'
      - '\b(user|guest|passenger|candidate|employee|student|tenant|contact|account)( id| number| address)?$'
      - '\b(lead|owner|payee|vendor|supplier|attendee|name)( id| number| address)?$'
    examples: [to, customer_id, guest_email, vendor_id, tenant]
    counterexamples: [amount, payment_id]
  - id: thing-arguments
    means: thing
    match: ['\b(id|number|reference|sku|order|invoice|booking|ticket|unit|item|product|file|path|channel|job|vehicle)$']
    examples: [order, reservation_id]
    counterexamples: [amount, slot]

  # These see a status's value, not its name.
  - id: failing-statuses
    means: bad_status
    match:
      - '\b(error|err|exception|fault|fail|failed|failure|internal|service (unavailable|down))\b|^(ko|nok|e|e[45]\d\d)$'
      - '\b(unauthori[sz]ed|unauthenticated|forbidden|denied|declined|refused|rejected|invalid|not ?found|bad request)\b'
      - '\b(timeout|timed out|exceeded|exhausted|throttled|rate ?limited|too many|over \w+ limit)\b'
      - '\b(erro|erreur|fehler|rejeitad[oa]|recusad[oa]|rechazad[oa]|abgelehnt|fehlgeschlagen)\b'
    unless: ['\b(no|without) error']
    examples: [error, REQUEST_DENIED, ValidationException, OVER_QUERY_LIMIT, REJEITADO]
    counterexamples: [cancelled, ZERO_RESULTS, NO_ERROR, expired]
