# The roles of JSON fields. Patterns see the name in words: `errorCode` is `error code`.
# The first rule that fits wins. A field with no role is payload, and payload makes a record.
fields:
  - id: error-fields
    means: error
    match:
      - '^(is |has |user |validation |api )?(errors?|err|fault|exception|erro|erreur|fehler)$'
      - '^(error|err) ?(code|message|messages|msg|description|type|number|no|name|text|summary|details?|reason|info|response|list)$'
      - '^(odata error|fault ?(string|code)|function error|exception (type|message|name)|\w+ user errors)$'
    examples: [error, errorCode, errmsg, userErrors, Fault]
    counterexamples: [last_error, error_count, error_rate]
  - id: success-fields
    means: success
    match: ['^(ok|is success|success|successful|is successful|succeeded|sucesso|exito)$']
    examples: [ok, success, isSuccess]
    counterexamples: [success_url]
  - id: status-fields
    means: status
    match: ['^(status|stat|state|code|(http|status|response|result|return) ?(status )?code|http status|result type|ack|object|type)$']
    examples: [status, statusCode, code, http_status]
    counterexamples: [zip_code, payment_status]
  - id: message-fields
    means: message
    match: ['^(message|messages|msg|detail|title|description|reason|mensaje|mensagem|(developer|user|status|long|friendly|debug|response) (message|text|msg))$']
    examples: [message, detail, developerMessage]
    counterexamples: [subject]
  - id: wrapper-fields
    means: wrapper
    match: ['^(data|result|response|body|meta|payload|output|\w+( \w+)? response)$']
    examples: [data, result, QueryResponse]
    counterexamples: [fields, properties]
  - id: filler-fields
    means: filler
    match:
      - '^(x )?(request|req|trace|correlation|debug|log|tracking|error|incident|operation|run|span|fbtrace|ray) ?(id|uuid|ref|identifier)$'
      - '^(details|name|kind|category|class|path|instance|timestamp|time|date|method|url|uri|endpoint|param|parameter|field|fields|pointer|hint|help|cause|causes|context|source|extensions|stack|stack ?trace|trace|jsonrpc|tool|version|api version|headers|severity|level|domain|links?|info|more info|warnings?|sub ?code|sub ?category|policy name|needed|provided|required|limit|remaining|reset)$'
      - '^(doc|docs|documentation|help|info|error|more info) ?(url|uri|link)?$|^retry|^error '
    examples: [request_id, documentation_url, retry_after, timestamp]
    counterexamples: [customer_id, amount]
  - id: identity-fields
    means: identity
    match: ['\b(id|sid|uuid|guid|key|number|identifier|reference|sku|slug)$']
    examples: [id, job_id, eventID, InvoiceNumber]
    counterexamples: [valid, paid]
  # A checker that finds fault has done its job.
  - id: finding-fields
    means: finding
    match: ['^(is )?(valid|passed|healthy|deliverable|compliant|eligible|verified)$']
    examples: [valid, isValid]
    counterexamples: [valid_until]
  # In arguments: a call with another value here is for somebody or something else.
  - id: target-fields
    means: target
    match: ['\b(to|recipients?|target|email|phone|customer|client|patient|member|user|guest|passenger|candidate|employee|student|tenant|contact|account|order|invoice|booking|ticket|unit|item|product|file|channel|lead|owner|pet|vehicle)$']
    examples: [to, customer, guest_email]
    counterexamples: [amount, slot]

  # These see a status's value, not its name.
  - id: failing-statuses
    means: bad_status
    match:
      - '\b(error|err|exception|fault|fail|failed|failure|unauthori[sz]ed|unauthenticated|forbidden|denied|invalid|not ?found|timeout|timed out|exceeded|exhausted|throttled|rate ?limited|too many|bad request|over \w+ limit|declined|refused|rejected|internal|service unavailable)\b|^(ko|nok)$'
    unless: ['\b(no|without) error']
    examples: [error, REQUEST_DENIED, ValidationException, fail]
    counterexamples: [cancelled, ZERO_RESULTS, NO_ERROR, expired]
