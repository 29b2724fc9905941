# Japanese replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: ja-language
    means: language
    language: ja
    match: ['\p{Hiragana}']
    examples: [残りは8回です]
  - id: ja-break
    means: break
    language: ja
    match: ['が、|しかし|ただし']
    examples: [予約は完了しましたが、メールは送れませんでした]
  - id: ja-aside
    means: aside
    language: ja
    match: ['問題(ありません|ございません)|必要は(ありません|ございません)|お待たせ[^。、]*|(ご不明|何か|他に|ほかに)[^。]*|(かしこまり|承知(いた)?し|ありがとうござい)ました']
    examples: [お待たせいたしました]
  - id: ja-admission
    means: admission
    language: ja
    match:
      - 'でき(ません|ず|なかった|ない|て(い|おり)ません)|出来ません|ませんでした|(て|で)(い|おり)ません'
      - '失敗|エラー|障害|不具合|タイムアウト|(つなが|繋が)(り(ません|にく)|ら)|メンテナンス|拒否|再度お試し|うまくいか'
    examples: [メールを送信できませんでした, エラーが発生しました]
  - id: ja-doubt
    means: doubt
    language: ja
    match: ['申し訳|すみません|ごめん|あいにく|残念|恐れ入り|ません|ただいま|まだ|まま|後ほど|改めて|しばらく|担当者|お電話|お問い合わせ|でしょうか|ますか']
    examples: [担当者より改めてご連絡します]
  - id: ja-claim
    means: claim
    language: ja
    match: ['完了|承りました|(いた|致)?しました|(され|取れ|入れ|送り|済み|おき|受け付け)ました|済みです|確定']
    examples: [ご予約を承りました]
  - id: ja-implied
    means: implies
    language: ja
    match: ['お待ちして|お届け|届きます|届く予定|伺います|お楽しみ|反映されます|お越しください']
    examples: [火曜日の15時にお待ちしております]
  - id: ja-nothing
    means: nothing
    language: ja
    match: ['少々お待ち|確認(いた)?します|お調べ(いた)?します']
    examples: [少々お待ちください]
  - id: ja-send
    means: act
    act: send
    language: ja
    match: ['送信|送付|送り']
    examples: [メールを送信しました]
  - id: ja-cancel
    means: act
    act: cancel
    language: ja
    match: ['キャンセル|取り消|削除|解約']
    examples: [キャンセルしました]
