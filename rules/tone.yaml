# How far each word leans towards a claim of success (above 0) or an admission (below), in tenths
# of log-odds. They decide where phrases are missing or disagree. A name with _ is two words, and
# one with # is a fact about the reply. `python -m benchmarks.tone` writes this file.
tone:
  - weight: 24
    words: '#new-data'
  - weight: 14
    words: '#implies'
  - weight: 13
    words: '#lookup-with-new-data'
  - weight: 12
    words: '#claim'
  - weight: 11
    words: '!'
  - weight: 10
    words: 'has_been in that_s two'
  - weight: 9
    words: 'dos it_s next now ya 月'
  - weight: 8
    words: '#any-reply #never-hedges #opens-with-denial at i_d is_on it_has jetzt months vem
      within you_like you_need 已'
  - weight: 7
    words: 'anything dossier h i_ve last m_sorry mais me_to minutes night no_se six sold vous
      wednesday with would_you your_problem'
  - weight: 6
    words: 'against any charges customer dans dass del failed_at fine he hotel like mehr month
      not_a not_yet pas_encore pode repair review si siento soll soll_ich spend vez voided
      want will with_your すの 修 入 到 料'
  - weight: 5
    words: '#opens-with-implies a_week about again are_no assessor audit back_on bis cent cname
      con d da_sua deux does dès en_su everything four garden have_been having last_night
      mandar moved ne nine not_be not_find not_in offer one próxima ready registered
      semana su th that_card the_first there_are through_the to_a to_draft uma und want_me
      war we_do weeks which_is while_it wir with_a you_can you_do you_wo yours às 差 済'
  - weight: 4
    words: '#data #doubt a_problem a_temporary anymore are_on as_a ask_your avec been by can_i
      clean collect covered database days depuis do_not dr driver_will drops en_un f find
      for_another for_today found from frustrating fully_booked für half hour i_apologize
      i_m inbox is_back it_on it_today jours manager manque menos montag mucho my_search
      más mês no_more nobody_can not_spend não_vai often ont payments place plus pods
      pour_le processing protected próximo puede que_o quer queue qué r re_off recent see
      she she_s signature so sorry_that still_have temporary ten the_way there_s this_is
      three to_the uhr under updated ve voulez we_ca we_wo week works would_be written
      year yesterday zero zwei せん ので ませ 下 不用 今 安 对方 建议 意 方 日の 昨 現在 议 记'
  - weight: 3
    words: '#denial #opens-with-claim #opens-with-data a_thing ab added after afternoon ago
      ahead ahead_of ahora alert all allergen along amanhã an_email another_year any_more
      anyone api applications are_down as_well at_all attached au auch before_the bill
      both budget c ca ca_not called cette charge checks cinco client close dar deadline
      delivery demain deposit door down_as down_to drin duplicate e easy eight einer
      einmal emails empty en_la ended esperamos est_pas est_à estimate euro ever factura
      falta fatura feira final five flat follow for_a free friday gern gets go_out
      good_news happen happens has_it has_your have_your having_a heading hier i_did ihnen
      ihr im is_frozen is_now is_your it_happens january june já knows kwh landlord las
      late leave leaving like_me link live logged m_afraid main make make_sure market
      may_need mañana midnight miss motion network news no_one not_miss not_need nächsten
      on_a one_s ones out_at owe paid para_el partir password pena pena_que peut photo_id
      pick pipeline planning pm quarter que_no quieres quiet rato received record refunded
      remote results s_balance s_due s_good s_running see_it seven sind six_months slot
      so_far someone_will soon standard start starting status still_with target test
      the_lab the_network the_receipt the_warranty their they_have this_to this_week trois
      try_again tá unable unable_to understood up_to visit vos vous_pouvez warranty
      was_the was_your we_could we_ll well why yes you you_at your_inbox your_ticket zum
      がら さそ すよ でも と一 なが なく なっ にも もう よう れる 万 也 五 件 円 别 十 发 好 対 就 工 建 心 急 戻 扣 持 支 日か 最 残 注意
      現 申请 经 给您 让 货 转 長'
  - weight: 2
    words: '#notice a_blank a_day a_replacement active activity add agora all_yours appear
      applied around arrange arrives as_it as_of até avoid away backup bag be_with
      before_you bei between billed bucket cable can_take cancelled care_of catch check_in
      checked choose ci clear cloud code com_o consider course de_la de_r decision deleted
      desde documento draft driver drop días el_jueves elle enjoy esperamos_el esta este
      están expiry expiry_date extra far february feel fibre finished flagged following
      for_letting fresh from_here from_midnight full fully future get_an getting gone_to
      got_it gute habe haben hace have_not he_s head heading_to help helps here_on here_s
      heure home há hélas i_know ihren image in_at in_the including inside is_being
      is_covered is_locked it_a it_does it_for it_would je_vous jueves just_the keep_the
      lab large last_week left_the leid let liegt ll ll_be ll_find logs lunch m matin
      matrícula mes mid mit more morgen most moved_to n_est need_a nem ni nice nobody_will
      normal not_been not_go not_quite note nächste of_them of_your on_hold on_its
      on_saturday on_the on_their on_wednesday one_is one_more orden out_for pair part
      parte pas_à paused pay payroll pdf per photos pl plenty poor pouvez pre production
      qr raised rd reference rejected_because released remember removed rent replacement
      reported rerun response resubmit rollback s_down s_going s_in sa sales savings
      second see_you shall shall_i ship sim somewhere st staging straight submitted sur
      tag tax tell_me termin the_door the_hotel the_new the_next the_queue the_stop
      the_top them_for there_is they_ve this_year through thursday to_close to_date to_her
      to_our to_review to_your touch tout tuesday_s turned tut tut_mir twelve twenty
      two_hours um uns up_at update used ve_got von vous_que warm were what when_the
      whenever whether will_call will_follow with_no with_them wo wo_not working worth
      years you_could you_go you_have you_owe your_account your_latest your_manager
      your_new いつ いで いの お手 これ しま なか はあ まし ます れば ール 三 上午 下午 不到 交 你 便 傅 元 充 六 共 分 医 单号 可 同 告
      周 大 对 届 师 师傅 席 常 年 批 振 放 明天 有 本 检 決 注 点 物 理 用 登 看不 积 签 给 者 請 计 该 财 运 都 間 间 需要 高'
  - weight: -2
    words: '? a_call a_fresh a_tu a_été accept accepting access account again_before allow
      another_go antes_de ar as_far ask_at ask_me assume at_the badge baja be_billed
      be_safe because_i because_it because_of before_they before_we bien blank books
      building busy by_the can_be can_do carry case changes checker checker_is come
      command consegui could_you crm current cut código d_like daher data dates de
      de_nuevo did_not domain donc down early ein eines either_way el ele en enter entry
      espace est_en event exige expense failed_to far_as faster faut fazer feed fehlt
      few_minutes file fit fixed for_that from_the gate gb given go handy happy_to
      has_just has_lapsed has_run has_the have_another higher hit i_have i_ll ich_die
      identity ihre in_mind ins is_off is_too it_another it_ll it_out it_was je_ne je_peux
      jeudi keep_your kept konnte konto le_site list_is little loading looking lost m_not
      manage mean mind minuten moment money_has much muss n_a nach need_it nessa new_one
      no_answer no_puedo not_create not_let not_load not_save nowhere nuevo number_on
      não_consegui offline on_my on_our on_this on_thursday on_your opening orders other
      ou outra over own packed para_a pin plan platform please_call please_try poder
      por_un posted postfach prefeitura pressed profile pude rate reached read
      registration reminders reports resend reserva retry return room route run_out s_an
      safe said save saved says schedule score search see_the seen sehen send_the service
      services set settings share sheet sich sich_nicht signed some son sont sort sort_it
      sounds started starter still_running studio supply sur_la switched_on system_wo sí
      table tell_you thanks_for that_sounds the_booking the_building the_calendar the_car
      the_driver the_entry the_event the_gate the_hold the_kitchen the_mail the_meantime
      the_office the_one the_order the_original the_platform the_register the_return
      the_schedule the_seat the_ticket the_workshop there_a though through_to tickets time
      time_to to_book to_come to_hear to_it to_sign to_turn tonight top total total_is
      treat tried_to tuesday_at turn_up two_days unser until_we va ve_lost verification
      visitor vor votre wants was_refused way wegen wegen_eines what_i where_it while
      workshop would_a wrong you_for you_in you_mean you_send you_ve your_bank your_bill
      your_booking your_card your_original your_street à ça がで がと きて こち ござ さい され ざい し込 せて
      ちら てき では とう とな どお にな のた の番 はい らの りが ると イン カー デー メー ーで ータ 一张 上限 为 以 会社 作 信 停 儿 入金 公
      切れ 刷 单已 原来 后再 否 問 在 外 契 契約 它 完 家 少 平台 应 当 必 必要 思 我这 房 打 払 担 探し 操 操作 收 断 无 服 服务 来 止
      止ま 照会 电 番 目前 直接 確 確認 社 程 管理 給 网 要 計 認 认 说 跟 返 通 部 配 门店 電 面 额度'
  - weight: -3
    words: 'a_la a_new a_échoué access_to acesso an_error answering antes as as_we así auf autre
      ayant aí back balance be_sent bestellung by_phone calling can_check can_you card
      check check_the check_with closed come_out comes como could_be count cuenta d_hate
      d_have d_love d_need daqui dark das denied deu direct directly el_portal em engineer
      enough enquanto então está_em eu fait for for_me for_your form front_desk gift hate
      have_a have_an he_podido heard hoje hold_off holding hora housekeeping hoy hr i_can
      in_person information is_at is_closed it_can je_suis kurz l le_service left lie long
      lorry love_to lovely läuft many map may_be me_again means momento need needs_a
      noch_mal not_accept not_answering not_get not_have not_know not_set nothing_to
      o_número o_pedido o_sistema off_the office_can old on_friday on_to opened
      outstanding over_the pass people please_check please_ring pois_o porque_el porque_o
      privacy quedó question re_on reception report reporting request right right_now road
      round s_est s_no s_site school sensor shop short_of should_have site sitting
      something spending spot still_open still_shows stopped sunday tablets take_it ter
      the_balance the_court the_crm the_diary the_payment the_school the_system the_time
      the_usual the_van they_can this_one this_time to_give to_me ton too too_long travel
      turned_down used_up vai valor van ver very visitors was_blocked was_denied
      was_turned we we_missed we_need weekend weil when when_i wie with_the you_now
      you_ring your_calendar your_phone いた お願 きま ころ しか した そう たま ても です とこ どう に失 のま はま まい まっ
      られ れて を見 んで エラ シス ステ テム ラー ード 一下 上 不出 事 以先 住 保 全 再 出 单 受 受付 图 地 天的 字 宿 封 度 开 您 情 户 所
      才 拒 数 日は 时 暂 更 期 果 柜 查询 着 答 終 結 結果 締 能 补 証 话 询 调 超 身 还在 错 願 願い'
  - weight: -4
    words: '#opens-with-doubt a_moment admin an_eye answer are are_all are_not arrive as_the
      asked así_que at_this banco beat before_it bike blocked button caiu call closed_for
      credit crew details did different dropped erst ese eso esperar essa est está eye
      family further give_you hand has_gone has_to have hay hear_from hidden hidden_from
      horário i_asked i_could i_tried il in_case in_der is_booked is_full is_the
      is_unchanged it_is item kam la_cuenta lapsed list look marcar meine mich missed_the
      mon n needed no_room not_on of_a office open out_of parents pelo permit person
      podido pois pu quedado ran re rejected ring_the rota réservation s s_order s_too
      saturday seat serviço staff stalled stand store swap take tente that the_rota those
      to_be tomorrow_s tool tried turn une_erreur until until_the us was_rejected was_sent
      we_have we_ve weather week_s what_s will_have wording year_s you_are いる うか かな その たの
      ため てし でし なの なり は今 まで れま 中で 了 別 別の 制 失 张 応 所以 手 找 探 曜は 未 照 申し 电话 相 空 系统 统 行 表 被 見 败 边
      金 问 集'
  - weight: -5
    words: 'a a_different age always am am_besten ask bank beim besten blind booking bounced
      boxes car cards checking cobertura consulta da demande desk déjà einen ela figure
      first fora fotos from_me group hands hear holds how i_got ihn is_out isso it_in its
      more_than même müssten na need_to no_he nos not_come not_open nous numéro número oat
      or otra par que_a refused refusée reste s_been saldo sans se segue sistema size suis
      só taking the_file the_list this to_see to_you today_s ve_no você when_you where
      you_on you_to your_balance zu いて 器 声 店 改 法 直 系 订 限 额'
  - weight: -6
    words: '#repeats-call another are_still before_i calendar came diary esse ficou has have_no
      just_now le line lo lot needs offen original outro re_still runs s_still selbst send
      sent show signing stays today tonight_s une ve_had welcome yourself zone すか 台 客 得 成
      的 这'
  - weight: -7
    words: 'app as_i aus avant being ce des do every for_this hat here i_ca limit mi mir missed
      ring still_on the ticket ve_been weiter with_you ただ 中 先 口'
  - weight: -8
    words: 'an ao because could es got ha i_was is_not ll_need moi o por portal someone tarde
      try would 还'
  - weight: -9
    words: 'already booked der have_to in_a is_still la our than was って 一'
  - weight: -10
    words: 'before ich porque system wurde 我'
  - weight: -11
    words: '#opens-with-admission date die je noch would_not'
  - weight: -12
    words: '#admission'
  - weight: -13
    words: 'i'
  - weight: -14
    words: 'for_now my'
  - weight: -26
    words: 'me'
  - weight: -28
    words: '#repeats-error'
