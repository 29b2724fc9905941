# What is masked in whatever is sent to a destination. The store keeps it, so that `redo` and `show`
# can say which customer it was. These rules see whole alerts, in which … marks a cut.
personal:
  - id: mail-address
    match:
      - '[\pL\w][\pL\w.+#\x27-]*(?:@+|%40|\\u0040)(?:[\pL\d-]+\.)+\pL{2,}'
      - '[\pL\w][\pL\w.+\x27-]*(?:@|%40)(?:[a-z][\w.-]*)?…'
      - '(?:mail|address)\W{1,5}([\w.+-]+@[\w.,-]*\w)'  # mistyped, which is often the error
    not_after: ['\b(?:ssh|scp|sftp)(?: |://)']
    keep: ['^(?:git|root)@|\.(?:png|jpe?g|svg|js|service|internal)$']
    examples: [madeup@example.com, 'no contact madeup@exa…', 'Invalid email: madeup@example']
    counterexamples: ['react@18.2.0', 'git@example.com:shop.git', 'logo@2x.png', 'ssh app@db.example.com']

  - id: phone-number
    match:
      - '(?:\B\+|%2B)[1-9](?:[ ().-]{0,2}\d){7,14}\b'
      - '\B\+[1-9][\d ().-]{4,}…'
      - '(?:\B\(\d{2,4}\) ?\d{3,5}[ .-]?|\b(?:1[ .-])?[2-9]\d\d[.-]\d{3}[.-]|\b[2-9]\d\d \d{3} )\d{4}\b'
      - '\b00?[1-9](?:[ /-]?\d){8,12}\b'
      - '\b0[1-9](?:\.\d\d){4}\b'
    # Part of a time, a version or an id.
    not_after: ['\d[:.,]|\w[/-]|:\d\d |#|(?:(?:\b|_)id|order|invoice|ticket|sku|upc|ean|tracking)[ :="]+']
    keep: ['^\d\d[/-]\d\d[/-](?:\d\d|\d{4}) |^\+\d+\.\d{1,8}$']
    examples: ['+1 202 555 0100', 'to +44 20 79…', '(202) 555-0100', '020 7946 0000', '01.99.00.00.00']
    counterexamples:
      - '(+12 more)'
      - '10:00:00 +1000 2026'
      - '01-02-2026 10:00'
      - 'invoice 0123456789'
      - '192.168.100.200'
  - id: named-phone
    after: ['(?:phone|\btel|telefon[eo]?|mobile|\bcell|\bfax|whatsapp|\bsms|msisdn|wa_id|"to"|手机号|电话|電話番号)(?:[ _]?(?:number|no))?']
    match: ['(?: is| to)?[ :=>.("\x27\\]+(\d(?:[ ()./-]{0,2}\d){6,14})\b']
    keep: ['^\d{4}-\d\d-\d\d|^\d+(?:\.\d+){3}$']
    examples: ['{"phone":"2025550100"}']
    counterexamples: ['sms 2026-01-05', 'phone: 404']

  # Messaging services write the country code with no plus. A time since 1970 starts with 1.
  - id: bare-phone
    match:
      - '\b(?:recipient|destination|caller|sender|phone|sms|whatsapp)\b[ a-z]{0,30}[ :\["\x27]+(\d{10,14})\b'
      - '(?:^|[:.] |\bthe )number \[?(\d{10,14})\b'
      - '\b[6-9]\d\d \d{3} \d{3}\b'
    not_after: ['(?:\bid|order|invoice|account|\d)\W+']
    keep: ['^1[5-9]\d{8}(?:\d{3})?$| 000$']
    examples: ['Recipient not in allowed list: 12025550100', 'Error: Number 447700900000 has opted out', '600 000 001']
    counterexamples: ['sms queued at 1798872049874', 'recipient id 447700900000']

  - id: iban
    match:
      - '(?-i)\b[A-Z]{2}\d\d(?:[ -]?[A-Z\d]{4}){2,7}(?:[ -]?[A-Z\d]{1,3})?\b'
      - '\b[a-z]{2}\d\d ?(?:[a-z]{4})?(?: ?\d){10,26}\b'
    check: iban
    examples: [DE36 0000 0000 0000 0000 00, de36000000000000000000]
    counterexamples: [DE00 0000 0000 0000 0000 00]
  # One that is mistyped or cut has no checksum to go by.
  - id: broken-iban
    match:
      - '\biban(?: is)?\W{1,5}([a-z]{2}\d\d(?-i: ?[A-Z\d]{2,4}){3,8})'
      - '(?-i)\b[A-Z]{2}\d\d ?(?:[A-Z]{4})?[\d ]{4,}…'
    examples: ['Invalid IBAN: DE00 0000 0000 0000 0000 00', 'paid to DE36 0000 00…']
    counterexamples: ['IBAN is missing']
