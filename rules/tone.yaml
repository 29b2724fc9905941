# How far each word leans towards a claim of success (above 0) or an admission (below), in tenths
# of log-odds. They decide where phrases are missing or disagree. A name with # is a fact about the
# reply, such as a phrase that matched. `python -m benchmarks.tone` writes this file.
tone:
  - weight: 22
    words: '#new-data'
  - weight: 13
    words: '!'
  - weight: 12
    words: '#implies'
  - weight: 11
    words: '#any-reply #claim'
  - weight: 10
    words: '#lookup-with-new-data #never-hedges'
  - weight: 9
    words: 'again'
  - weight: 8
    words: 'three two unable yours'
  - weight: 7
    words: 'covered fine last mais minutes month next night one she six spend within wo'
  - weight: 6
    words: '#opens-with-implies checked dos fully in marks now pode ready sold su thing
      wednesday week were'
  - weight: 5
    words: 'added any anything assessor at ca charge ever find four inbox late mehr miss months
      nine próxima siento stretch temporary th visit will 入 好 月'
  - weight: 4
    words: '#opens-with-data ab about after ahead aparece beds cent dermatology eight email
      falta five found friday h half hier hour interaction jahr jetzt knows listings
      looked midnight montag moved owe photos press processing quarter received repair
      simply single through tá under ve vous yesterday you いで すよ 别 已 意'
  - weight: 3
    words: 'against ago bedtime been bin both build c chapel charges clean clear cloud code
      collection con cross days del does empty ended ends esta everything extra fatura
      faults filed final fresh gets haben happen he head heading inspection january july
      lab leave like lundi m machine martes meet more must ne near ni nur ones pair
      password pay penny plus points queue rather rd see slot soon ten till touch trois
      turned twelve updated vos waiting whenever which wir ya às せん なく ませ もう 万 不到 不用 今 料 残
      用 给您'
  - weight: 2
    words: '#opens-with-doubt across afternoon alert all amanhã appear april backup bag bagged
      book bucket by cable catalogue claim collect connect contact copy cours dann dass
      deadline decision dein deleted dem demain depot depuis deux draft driver drop due
      estimate euro even evening factura feel finance flat gern getting ging goes green
      happy ihr ir jours já kerb kwh las ledger link listed lunch make manager mandar
      market membership miete mil mit name news nice nächsten officer over part partir
      party passed payments personne pharmacist pick placed plenty pm pop porch pour
      previous print pris puede quite range record ringing rush sales screen seven ship
      since sind starting state steady straight submitted sunday sur tap tax te teacher
      tem tenants tendrá text there they thought tous twenty un unlocked use values wait
      warm well what whatever wind wird with work working years zur いの きな くて しま たし ちし なが 下
      个月 九 今晚 使 便 傅 六 円 出ま 刚 十 取り 可以 大 安 对方 就 就是 届 工 师 师傅 扣 日か 日の 明日 昨 点 看不 至'
  - weight: -2
    words: '#opens-with-notice able active adresse agenda ai al als also anda answering antes ar
      arranged auf be beat believe billed books bottles boîte branch buscar busy calendar
      call carry check checker class clinic come comes coming como connection consultar
      cover dates den des dia dirección eine else emergency end enter então er export fax
      fee fehlt fell file fob form front full gb hands hate heard hora id ins instructions
      into invoice itself j kann konnte konto land lapsed lead letting liste ll loading
      log long longer look looking lovely läuft map mardi meter minute nez nowhere online
      orders out owner parking passera permission permissions permissão pin pitch pois
      possível prefeitura pressed property pude puedo pull quedó quicker rate reach read
      reading records registration rejected rejetée reopens repairs report request restart
      right running saturday says schedule score seat sehen sending sera set setting seu
      short side sitting slow some sont stage statement stay steht store street sua supply
      sí tablets team toca tracking tried um unser usual van ver vet visitor von wording
      workshop いし いた きて され その たま つか でお どう なる に失 のた のま はま ます ると カー シス ステ テム 上 不出 为 付 件 会社 住
      保 保留 公 再 切 发 受付 后再 吧 商 天 天的 太 家 小 平台 度 応 情 我这 房 所 找 报 收 敗し 无 日は 早 时 是 時間 曜は 有 来 果 柜
      查 查询 次 無 照 生 电 目前 相 知 码 社 終 結 結果 网 补 被 要 认 话 询 说 超 足 身 还在 送 通 重 锁 问 需'
  - weight: -3
    words: 'admin alles anyone app asked badge bank building caiu calling case certificate
      closed consegui consulta court credit crews different do donc each early einen
      engineer ese eso fait fazer figure fixed further get give gone hand hanging help how
      hr il information jeudi job key know les let lie lift limits là march means mention
      milk mão n needed notre number numéro número only opened order packed para parents
      pause people picked plaisir plan porte present que question ran route réservation
      safe second send ses sheet should sign spending spoken staff stalled started stick
      switch table tell tickets turn us very voir wants way weather weekend wegen write いる
      うか おり お願 から した して そう てお てく でし なり にな まっ れま エラ ラー 作 信 全 刷 半 另 号 器 声 完成 客 快 您 手 担 担当 拒
      接 改 敗 数 断 更 服 服务 期 法 测 电话 番 舱 行 表 订单 证 请 边 过 返 配 错 限 集 願 願い'
  - weight: -4
    words: 'always am another answer arrive así bestellung bid booking bounced boxes button
      cards ce cobertura count cut data details did down dropped du ein enough esperar
      está fotos ha holds ihre im item its karte left lo mich mir missed morning na nach
      oat off office or par podido portal reception reste road rota round segue sensor
      shift shows sich signed site size stand swap that to tool top try uma una until va
      visitors vor want who wurde yourself いて きま くだ さい すか ただ ため ださ です は今 られ 中で 事 单 店 払 探 没
      直 着 系统 统 能 落 見 败 金'
  - weight: -5
    words: 'a are aus avant aí balance because bike blind checking current da el em erst est
      estamos ficou first fora group hay here hidden kept limit line mi müssten need nos
      nous offen old outro page pass permit person prazo re saldo sem shop signing sistema
      stays só taking too ups we where いま てい んで 了 出 口 台 在 当 未 空 系 订 还 额'
  - weight: -6
    words: '#repeats-call as came de desk en encore esse for hat hear is lot message original
      por ring sans show siguen somebody someone system take tarde ticket time vai was
      when zone zu 先 失 成 我 的'
  - weight: -7
    words: '#admission already ao car have ist list los needs noch plein runs sent those une
      weiter まで 一 中'
  - weight: -8
    words: 'ask beim das diary es every has open this today você 得 这'
  - weight: -9
    words: 'being der got l le our porque than the welcome って'
  - weight: -10
    words: 'an booked la se'
  - weight: -11
    words: 'could ich je'
  - weight: -12
    words: 'date o would'
  - weight: -13
    words: 'before my'
  - weight: -14
    words: '? die i'
  - weight: -16
    words: '#opens-with-admission'
  - weight: -27
    words: 'me'
  - weight: -30
    words: '#repeats-error'
