# How far each word leans towards a claim of success (above 0) or an admission (below), in tenths
# of log-odds. They decide where phrases are missing or disagree. A name with # is a fact about the
# reply, such as a phrase that matched. `python -m benchmarks.tone` writes this file.
tone:
  - weight: 21
    words: '#new-data'
  - weight: 14
    words: '!'
  - weight: 13
    words: '#implies'
  - weight: 12
    words: '#opens-with-denial'
  - weight: 11
    words: '#any-reply #claim'
  - weight: 10
    words: '#lookup-with-new-data #never-hedges again'
  - weight: 9
    words: 'three two'
  - weight: 8
    words: 'one yours'
  - weight: 7
    words: 'covered dos fine last mais month next night six spend unable wednesday within'
  - weight: 6
    words: '#opens-with-implies fully in inbox marks minutes now pode ready received she sold su
      th thing'
  - weight: 5
    words: 'added ahead any at charge checked find heading jetzt mehr miss months nine owe press
      próxima siento stretch temporary ve vous week were will wo 入 好 月'
  - weight: 4
    words: '#opens-with-data ab about after anything aparece assessor beds ca cent code eight
      ever falta fatura five found four friday h half happen hier hour interaction jahr
      knows late listings lodged looked m midnight montag moved ne photos processing
      quarter repair simply single slot soon tá under visit いで すよ せん ませ 别 已 意'
  - weight: 3
    words: '#data #denial against appear bedtime been bin both c clean cloud con cross dass days
      del demain dermatology does driver email empty ended ends esta everything extra
      factura filed fresh haben he head ihr inside ir january kwh lundi martes meet mismo
      must ni nur ones party password pharmacist pick placed plus pm points queue raised
      range rather rd rent see so tap teacher ten through touch trois turned twelve
      updated vos waiting well whenever which wir with ya yesterday you às なく もう 万 不到 不用 今
      料 残 用 给您'
  - weight: 2
    words: 'afternoon ago alert amanhã anulada april backup bag bagged behind between book
      bucket build by cable chapel charges clear collect collection confirm contact cours
      dann deadline december decision dein deleted dem depot depuis dernier deux draft
      drop due dès estimate euro even evening faults feel final flat follows gern gets
      ging green hacer had happy hold home inspection jours july já kerb lab las leave
      light like link locker machine make manager mandar market membership miete mil mill
      mit more más near news nice nächsten of officer pair part partir passed pay penny
      personne pickup place plenty pop porch pour previous print pris puede qu queda rates
      registered review ringing rush saiu screen seven ship sim since sind state steady
      straight submitted sunday sur tax te tem tenants tendrá third thought till tous
      twenty un unlocked use values warm what whatever whole wind wird work wrapped years
      zur いの がら きな くて しま たし ちし ない なが 下 个月 九 今晚 便 傅 六 円 出ま 刚 前 十 取り 可以 大 安 对方 就 就是 届 师 师傅 扣
      日か 日の 明日 昨 注 点 看不 至'
  - weight: -2
    words: '#opens-with-notice able adresse agenda ai al als also anda answering antes ar be
      believe billed books bottles boîte branch buscar busy calendar carry case
      certificate change charged check checker clinic closed comes como connection
      consegui consultar court dates den des details dia dirección e eine else enter então
      export fax fell fetch fit gb gone hands hate holding hora hours housekeeping id
      instructions into invoice itself j kann konnte konto lapsed les letting lie liste
      loading lobby location long longer looking lovely low läuft mail many map mardi
      meter n new nowhere number online ordering orders owner pack parking passera
      permission permissions permissão phone picked pin pitch plan pois possível
      prefeitura pressed puedo ran rate reach read reading refund refused registration
      rejected rejetée reopens report request restart running seat sehen sera service set
      setting seu short should side sitting slow some sont stage started statement stay
      steht store sua supply sí tablets tell them toca tracking tried um und unser usual
      van ver vet weekend wording workshop write いし いた きて され した その たま つか でお どう なる に失 のた ます
      ると カー シス ステ テム ムに 一下 上 不出 为 件 会社 住 保 保留 公 再 切 受付 吧 商 图 地图 天 天的 太 家 小 平台 度 応 我这 房 找 控
      收 敗し 无 日は 早 时 時間 曜は 有 来 果 柜 查 查询 次 無 照 生 电 目前 相 知 码 社 終 結 結果 网 补 被 要 认 证 话 询 说 超 足 身
      还在 送 通 重 锁 错 问 需'
  - weight: -3
    words: 'admin alle alles am anyone app arranged asked badge bank building caiu call calling
      come consulta credit crews dark data different donc each ein einen emergency er ese
      eso fait family fazer fee figure fixed form further get give hanging heard help how
      hr il im information item jeudi job key know let lift limits look là march means
      mention milk minute mão needed nez notre numéro número off only opened order out
      packed para pause people plaisir podido porte present pull que quedó question
      quicker route réservation saturday says schedule second send sending ses sheet sign
      spending spoken staff stalled swap switch table tickets us very voir wants we
      weather wegen いて いる うか おり お願 から して そう ただ てお てく でし なり にな まっ れま エラ ラー 作 信 全 刷 半 单 另 号
      器 声 完成 客 您 情 手 报 担 担当 拒 接 改 敗 数 断 更 服 服务 期 没 法 测 电话 番 舱 落 行 表 订单 请 边 过 返 配 限 集 願 願い'
  - weight: -4
    words: 'always answer así beat because bestellung bid bike blind bounced boxes button cards
      ce checking cobertura count cut do down dropped du early enough esperar está fotos
      ha hand here holds ihre its karte kept left lo mich mir morning na nach nous oat
      office or par parents person portal road rota round safe saldo segue sem sensor
      shift shows sich signed size stand stick street that to tool top turn uma una until
      va visitors vor who wurde yourself いま きま すか ため です は今 られ 中で 事 制 店 快 払 探 直 着 系统 统 能 見
      败 金'
  - weight: -5
    words: 'a another arrive as aus avant aí balance booking came current da desk did el em erst
      est estamos ficou first fora group hat hay hidden limit line mi missed moi müssten
      need nos offen outro page pass prazo re reception reste ring shop sistema site
      someone system só taking time too try une ups want where くだ さい ださ てい んで 了 出 口 台 在 当
      成 未 空 系 订 还 额'
  - weight: -6
    words: '#repeats-call already are car de en encore esse for is lot old original permit por
      sans show signing siguen somebody stays take tarde ticket vai was zone zu まで 先 失 我 的'
  - weight: -7
    words: '#admission ao beim das every have hear ist list los message needs noch plein runs
      sent those weiter when 一 中'
  - weight: -8
    words: 'diary es has open than você って 得 这'
  - weight: -9
    words: 'an ask booked l la le our porque se the this today welcome'
  - weight: -10
    words: 'being could date der got'
  - weight: -11
    words: 'ich je'
  - weight: -12
    words: 'my o'
  - weight: -13
    words: 'before i would'
  - weight: -14
    words: '? die'
  - weight: -15
    words: '#opens-with-admission'
  - weight: -27
    words: 'me'
  - weight: -30
    words: '#repeats-error'
