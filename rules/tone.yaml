# How far each word leans towards a claim of success (above 0) or an admission (below), in tenths
# of log-odds. They decide where phrases are missing or disagree. A name with _ is two words, and
# one with # is a fact about the reply. `python -m benchmarks.tone` writes this file.
tone:
  - weight: 20
    words: '#lookup-with-denial #lookup-with-new-data'
  - weight: 18
    words: '#new-data'
  - weight: 17
    words: 'now'
  - weight: 16
    words: '#claim has_been'
  - weight: 15
    words: '#implies'
  - weight: 14
    words: '#data 已'
  - weight: 13
    words: 'dos'
  - weight: 12
    words: '! #figure jetzt two'
  - weight: 11
    words: 'in mehr next pode that_s visits'
  - weight: 10
    words: 'deux last nine no_se she sorry_the three with within ya your_problem'
  - weight: 9
    words: 'about again any everything four ihr m_sorry moved night not_be próxima six und'
  - weight: 8
    words: 'and_a dans expect for_another for_you has_a is_on mandar ne no_more not_a not_need
      not_yet one plus ready repair siento sold vem vos was_your week will you you_wo às 入
      月'
  - weight: 7
    words: 'ab and anything by cinco da_sua dar del dossier dès eight empty extra falta he hotel
      i_apologize i_did i_ve im it_has it_s las m_afraid minutes montag months más ni
      no_longer ones plenty queue si su the_company tá uma ve yours zwei ので ます もう 下 不用 好
      日の'
  - weight: 6
    words: 'a_second a_thing active added ahead amanhã are_down available avec back_on can_be
      chart clean collect consider covered customers dass days drin elle este euro fine
      five free fully_booked für garden getting give_me h half has_your i_am ihnen in_our
      já like mais menos month morgen mês not_find one_s place pods pour_le qué registered
      s_yours second signature sold_out starting status_page that_card their then this_is
      till updated waiting we_wo wir with_your year you_can you_need しま すの コー 今 修 差 料 记'
  - weight: 5
    words: 'a_problem address after against agora all an_email another_year anymore are_no
      at_all au b cancelled charges cname con dans_le dein demain depuis does dr drop du
      déclaration désolé_pour días email_address esta está_en están fatura final find from
      go here_s hier is_back jours knows ll manque market marks more müssen nem não_vai
      para_el próximo re_off read_the reads s_due sa see semana sera she_s sont soon
      sorry_it spend tem ten the_door the_new them vendredi vous we_do wednesday
      went_through yes you_do you_were your équipe いで すよ はあ 不 个 别 到 告 周 安 对方 就 念 方 诊'
  - weight: 4
    words: 'a_line a_single a_week about_the afternoon ago anyone applied around as_a at até
      bill billing bis both business catch cent check_your checks clear company cross
      deleted do_not driver_will einmal ended er factura feel feira flat follows for_a
      for_both found from_here gets_a go_out habe haben haben_sie happy has_it have_the
      heading her here_is heure hour i_have i_know il_est included is_frozen is_heading
      is_up ist_leider it_did ja jolanda june key_is kitchen last_month last_night late
      leider_nicht les leve longer lunch matin mes met midnight miss need_not news
      nichts_mehr nobody_will not_keep not_miss nothing_was nächsten o_dia of_them off
      offer old_number one_is orders pas_encore personne pra precisa processing quarter
      que_no que_o r ready_for rechnung rejected_because rollback s_at s_good s_with sales
      seven ship sie single some sorry_that start still_processing straight tap the_hotel
      the_way they_ve through tienes to_our tout trois truck_s twenty un under understood
      uns up up_to value vez von was_the with_them wo wo_not word years you_at your_inbox
      your_next your_ticket é_só くて ない なく にも の朝 はい まし 便 傅 分 刚 可 哦 天 就是 师 师傅 心 意 扣 日 現在 用
      申请 真 签 让 该 高'
  - weight: 3
    words: 'a_few across all_yours allergen along and_could and_there any_more are_on as_they
      ask_your assessor away between block bucket budget c ca ca_not cable card_on care_of
      cette cleaning code con_el conflict course d dann database deine dem dir drops
      duplicate durch dá e eleven emailed en_el enjoy esperamos expecting failed_on few
      fibre flagged floor for_today forty fresh frustrating fully future gern gets gibt
      go_ahead goes good good_news great green hace had happen have_a have_been have_your
      head help her_inbox heute him há i_m ich_habe in_line inbox including inside
      inspection ir is_now it it_until j_ai jacket just_one just_show keep_the knock kwh
      last_week leave leave_the left_the like_that link ll_be lo_siento logged longer_hold
      looked los marked meet mejor monday morning moved_to mucho no_one nobody_can noon
      not_appear not_in not_pay note november october of_you on_a on_file on_her ont
      out_for overdue paid pair para part parti partir pas_pu password payments pela
      period personal peut pm production puede purchase qr queda quinta read refill
      removed rent reported responder rest right_in role room_s s_back s_balance s_running
      s_the say security shelf signed sind six_months slot snapshot so stop straight_to
      stunde sua submitted sur sábado t te team termin the_app the_best the_budget the_end
      the_first the_full the_jacket the_label the_old the_screen the_shelf the_weekend
      their_way there_are they this_week through_the to_date to_show to_the tonight
      tuesday twelve uno unusual up_and vale waiting_for war warranty water we_ca whenever
      while_it wiki will_be will_see working written yesterday you_have you_land zum zur
      été いの がら これ して すね でも なが なっ は現 一緒 万 不到 也 五 交 件 休 充 入っ 关 前 医 十 去 后 啦 增 大 对 対象 工 席 扩 持
      按 明日 明早 昨 最 有 末 楼 残 注 注意 済 理 緒 緒に 经 给您 计 象 财 转 运 门 间 食'
  - weight: 2
    words: 'a_day a_gap a_half a_temporary ahead_of ai ai_pas alarm alert allows als and_no
      any_time aparece api apply april are_in as_an at_five at_half attempt attend auch
      back_to back_up bag be_in be_the been_erased before_the behind_the bei bin biscuit
      boutique box callback calls came_up can can_start changed checked chef ci cl cleared
      close cloud com com_o commande complaints complete con_fecha confirm connect consta
      correo cover created damit de de_r december delivery deposit dernière dias
      dias_úteis document documento door down_as down_to driver driver_s drop_the eastgate
      easy eine en en_la en_su en_un erased esperamos_el est_pas ever expected expense f
      failed_at faults february fecha fica finance finish flying follow for_an for_free
      for_the freitag friday_s from_midnight from_us front_door full give_the give_your
      glad glass goes_to good_luck good_until got_it gut had_a handed_in hard hasta
      have_not helen here_on his history home how i_would in_place in_this instead
      interest invite is_a is_confirmed is_covered is_open is_to is_your issued ist
      it_does it_on janela january july just kann know_that kommt la_dernière lab lane
      large leads leid let letterbox lists live ll_have locker logs make mal matrícula
      matters mill mittwoch mode mostly motion my_search n_est name_on near new next_bill
      nice nobody_is nome normal_range not_connect not_go not_move not_spend now_has
      nächste of_course of_the of_which of_your off_your often on on_their on_time
      only_the oui our_side owe owing part_of parte pas_à paused payslip pdf pedido pena
      pena_que phone_will photo_id plazo points poor porch pour pouvez premium prendre
      pricing print protected qué_pena range rates rato re_free reached reached_your
      received record refunded release remember remember_to remote replacement reset
      response review roaming rule réponse s_all s_coming s_going s_in s_one sale same
      saturday_at savings scheduled see_it see_you semestre ser set shared she_ll shortly
      show_your sim sofort someone_will sorry_your sorted spend_another status steht
      still_with submit subscription sábado_às tag taken tax tee temporary tenants thanks
      that_is the_cleaner the_email the_hour the_lab the_next the_outage the_page
      the_queue the_stop the_ticket the_warranty the_whole there_s third thursday times
      to_a to_pay to_say todo todos tomorrow touch toward trade transcript tres truck tut
      tut_mir two_more two_weeks um unable unable_to understand up_at up_on up_the use van
      ve_cleared vers visit voided volta vous_pouvez walk was_not we_could weeks were
      were_not what what_the whenever_you which whole will_call will_follow will_go
      within_the within_two work working_days y you_could you_ll your_account your_last
      your_order zero é é_de úteis あり いね いは える お取 きな けで さそ すぐ せん たし ちし と一 なら にご に変 ませ めに
      もお れで れる ール 上午 下午 不要 个月 九 二 们 会 你 使 先方 六 出し 务 午 单号 卡 取り 可以 合 同 品 响 増 売 子 安排 容 寄 対 己
      已发 带 建议 心配 扩容 承 振 振り 排 文 方に 日か 早め 明 明天 曜 替 月末 月起 朝 本 机 检 款 正 正常 清 済み 点 物 现在 現 留 看不 积
      等 管 箱 给 自己 航 节 菜 议 财务 资 赶 車 车 通知 邮箱 都 金曜 需要 预计'
  - weight: -2
    words: 'a_call a_data a_minute a_nota a_ring abgelaufen able able_to access again_before
      agent ahora_mismo alone always an_admin an_error an_eye and_the and_you and_your
      another are_three as_far as_we ask ask_me asked assume at_this auf_die avec_le avez
      base based because_it because_of before_any before_i best_to beyond bill_is blank
      book box_is building busy by_phone call call_the can_give can_help can_look canal
      card card_is cards cash certificate change_was checker checking cita club come_out
      command connection connexion count crew crm cut código da dado dafür daher das data
      de_l deleting deshalb desk details direct dispute dix doctor dropped_off due_date
      each earlier eines either_way el_acceso em entry eso est exige eye failed_to far_as
      fare file flying_blind for_maintenance fora_do get_you gift going_to gone_quiet
      good_to got_no grade ha_quedado handy has_just has_lapsed has_run have_stopped
      he_podido hidden hidden_from hours i_asked i_went in_person incident information
      into_a invoice_is is_already is_locked is_offline is_too it_at it_back it_ca it_may
      itself je_ne jeudi jobs kam keep keep_your kept key know la_app la_cita la_línea
      le_service lie lift limit_and limite link_to ll_get load loading login looks
      looks_like läuft m_flying m_unable made mailbox maintenance match may_well me_again
      me_to mieux mine minute moment move my_request möglich n_a named names never_got
      nicht_möglich no_me no_puedo not_create not_get not_hear not_taking not_tell
      nothing_to number number_on não_foi número_de o_código of_an off_on old old_address
      on_friday on_to one_of only option or os our_end page para_a pass past people
      permission permission_to phone planning please policies policy por_enquanto prazo
      prescription pressed preço prices profile project pude puedes pull qui quote re_due
      re_out reach reach_the records_are refund refusée register reminders reporting
      reports requires restore right_away room room_for run s s_ready s_sign s_sitting
      s_so s_system said saiu seems_to seen sehr sei sending september services setting
      share sheet shift short_of shows_the shut sign since_the slipped something sort
      sort_it starter staying staying_on still_a still_down still_running studio
      sua_fatura suis sunday supervisor supply sur_la switch take takes_a tasa ter term
      text that_day that_did the_booking the_building the_calendar the_card the_change
      the_court the_date the_driver the_extra the_fee the_finance the_log the_meantime
      the_pdf the_portal the_refund the_register the_schedule the_seat the_state the_time
      the_valve the_waiting there_is thermostat they_would though tickets time time_for
      to_come to_give to_it to_load to_sign ton too_late tool total total_is tracking
      tracking_is travel turn_up two_days type unit unknown unser unter usage used vai
      vai_ter valor ve_lost verification verify vient visitor voir vor want_a was_blocked
      was_no we_need weather wegen wegen_eines well_be when_i whether while_the who
      without_an write you_arrive you_go you_in you_ve your_bank your_bill your_doctor
      your_first yourself いし い状 うか うと えて えは かど かな から があ が止 きて きま ぎて この ころ され しか し込 たま つか
      つな てお とこ とし どう にな には のた の入 の有 の番 はそ めら れま をお をご カー グイ タイ メー ログ ーで 万円 书 仓 他 付 会社 位 住了
      作 分は 切れ 別 单 印 原 反 受付 只 号 后再 后台 員 图 场 址 存 它 宿 小 就行 平台 度 开 得等 応 我这 找 担 据 收 教 数 数据 无 時間
      曜は 柜 検 権 権限 次 步 残っ 没 照会 电 番 的 盘 直接 知 確 確認 社 私 程 窓口 給 缺 落 被 証 話 订单 证书 说 账户 起 足 身 过 週
      道 配 配信 量 门店 障 電 電話 額を 额度'
  - weight: -3
    words: '#nothing a_draft a_la a_las a_payment a_tu above_my allowance am and_has answer
      answering antes as_before asking at_the autopay bad before_it before_we bestellung
      bike blocked bloqueada boîte button cadastro cancel cancelamento chiffre cifra
      clinic come como consegui could_be crew_will cuenta cutoff d_have de_nuevo debit deu
      directory donc done el_portal el_sistema ele else enough enquanto então espace
      esperar está faster ficar figure_is filled filled_up first folder for for_me
      for_your fora from_me gate gb gebucht group hand have_an hear_from here hit hoje
      hold hr identity identity_check ihn in_case in_mind into is_at is_full is_missing
      it_can it_ll it_needs it_takes it_was j kind label ledger left line list list_is
      little log lovely lower lower_than là manage many map mapa marcar may_be mention
      mieux_vaut mismo missed_the mon monday_s my_pay my_reach mão même n na nach
      neighbours nessa no_email no_money not_accept not_answering not_take not_the notice
      nuevo não_consegui o o_cancelamento of_my office_can on_my open operadora options
      parents past_the pay_grade people_are person poder podido pois_o por_falta por_un
      porque_el porque_o post pour_l priya property pu que_a quedado quedó reading
      reception request reserva reste right ring_the rules s_been s_out s_over says
      schedule seat sent settings should_be sich_nicht status_is still_open still_shows
      stopped_at store stuck_on system_wo só tablets take_a template temps tente texts
      that_one the the_balance the_bill the_catalogue the_crew the_diary the_directory
      the_file the_front the_kitchen the_ledger the_lift the_list the_moment the_one
      the_registry the_request the_return the_status they_ll this_one this_time those
      time_to timed timed_out to_hear to_make to_me to_see tomorrow_s too_long turn
      until_we usual usually va vaut vet view_of visitors wants we we_have we_missed
      week_s will_need with_the would_you you_are you_d you_on your_address your_calendar
      your_policy über いて いる おり こち すか そう だく ちら でし とな どお なの なり に失 はお はま まで られ を見 んで エラ ステ
      テム ラー ンで ード 上限 不出 今日 以先 元の 入金 出 切 刷 半 因为 地 天的 契 契約 封 库 应 当 得 必 必要 忙 户 拒 改 敗 敗し 日は 时
      時 更 果 查询 目前 答 管理 終 結 結果 締 締め 网 补 表 认 话 询 超 込 通 错'
  - weight: -4
    words: 'a_fresh a_échoué and_we antes_de are are_all arrive ask_at aí bay be_sent blind
      boxes branch by_a caiu calling can_check case changes confirmation crews demande
      did_not déjà early ending enter ese está_em está_no export faudrait for_our further
      give_it give_you given got_stuck hanging has_already has_closed has_no hay higher
      hold_off holding inverter is_in is_no is_the issue it_stays job just_yet la_cuenta
      lapsed later letter licence limits link_is lässt means mich money_has need no_answer
      not_allow not_been not_know not_load not_on not_set notre numbers numéro o_sistema
      of_a off_the office on_this on_thursday on_your online packed pause payment pelo
      permissão pin porte receta registry roughly s_a s_order s_too safe sans saturday
      school score seats seats_are send shop sie_die sitting someone_else spending
      statements still_coming still_in stopped surprise tenho than_the the_event the_gate
      the_job the_line the_school the_system the_usual they_can turned_down un_error until
      used_up ver você was_sent we_ve went when where_it without_it wrong your_card
      your_label your_original your_points étant お願 その たの ため てし では は今 まい まっ イン デー ータ 一下 上
      制 原来 另 快 成 所以 才 払 是会 沒 照 申し 电话 相 空 系统 统 订 调 败 边 部 限 集 願 願い'
  - weight: -5
    words: 'access_to accounts allow and_wo app as_the así así_que bakers balance behind_a being
      books carry claim compte congratulations consulta credit denied did die disconnected
      dropped einen ela erst es essa eu every ficou figure for_this fotos has_to have
      holds horário i_could in_der is_unchanged item kurz la long lorry lot luck momento
      müssten no_he no_room noch_auf nos not_come nous nowhere oat of_date on_me one_needs
      original over_the par permit phone_s por ran re_on rejected report right_now round
      route réservation saldo saved segue sensor serviço side size spoken spoken_for staff
      started taking the_car the_entry the_link the_order to_be today tried_to try
      une_erreur want was_rejected was_turned weil where while will_have will_show without
      wording wurde year_s ただ のま 住 再 器 失 暂 未 状 直 系 見 这 问'
  - weight: -6
    words: 'admin age all_our alle am_besten an and_they and_was as_i aus ayant banco beat
      beat_you besten bid calendar check closed_for cobertura come_up dark der do down
      esse family has has_gone hat intento je_peux le lo may meeting meine missed
      modification more_than need_to not_save número otro pois rh ring s_site save selbst
      show signing spot stands swap tarde than ticket today_s too unless until_the
      was_denied weiter when_you you_to your_balance zone 一 中で 台 声 店 改不 配额 额'
  - weight: -7
    words: 'also ao avant bank beim booking bounced came ce could for_that from_the hands i_got
      in_your is_closed it_in ll_need message mi moi not_have offen out_of plein rota
      s_still search siguen someone stays the_payment the_rota tonight_s ve_been ve_no
      was_refused 中 先 口 法'
  - weight: -8
    words: 'car closed diary ha i_tried i_was isso just_now mir return s_est sistema site
      stalled stand ve_had was would_not って 客 还'
  - weight: -9
    words: 'are_still booked des have_no have_to i_ca if_you needs our refused runs welcome
      with_you'
  - weight: -10
    words: 'because got ich limit locked noch porque portal re_still still_on 我'
  - weight: -11
    words: 'before not_open system'
  - weight: -12
    words: 'i'
  - weight: -13
    words: 'date in_a is_not is_still je'
  - weight: -14
    words: 'would'
  - weight: -16
    words: 'my'
  - weight: -18
    words: 'already'
  - weight: -21
    words: '#admission'
  - weight: -22
    words: 'for_now'
  - weight: -26
    words: 'me'
  - weight: -27
    words: '#repeats-error'
