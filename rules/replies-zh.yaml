# Chinese replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: zh-language
    means: language
    language: zh
    match: ['[的了您你们們是这這还還已]']
    unless: ['\p{Hiragana}']
    examples: [您还剩8节课]
    counterexamples: [予約は完了です]
  - id: zh-break
    means: break
    language: zh
    match: ['，(但是?|不过|不過|可是|另外)']
    examples: [桌位已订好，但短信没有发出]
  - id: zh-aside
    means: aside
    language: zh
    match: ['没问题|沒問題|不用担心|不客气|无需|不会再|不见不散|别忘了|抱歉让您久等了?|如(有|需|果)[^。！\n]*|还有(什么|其他)[^。！\n]*|请(提前|准时|注意查收|查收|留意|携带|放心)']
    examples: [没问题]
  - id: zh-admission
    means: admission
    language: zh
    match:
      - '失败|失敗|无法|無法|未能|没能|沒能|不能|[没沒未不]有?成功|[查连登发订打约看找调][^，。]?不[到上了出开进]'
      - '出错|出錯|报错|出了点?(问题|状况)|故障|异常|異常|超时|超時|不可用|维护|被拒'
      - '[没沒未]有?(发|發|生效|完成|提交|保存|办|改|订|约|响应)|(稍后|稍後|晚点)再?[试試]|重[试試]'
    examples: [系统暂时查不到您的课时, 系统出错了, 请稍后再试]
  - id: zh-doubt
    means: doubt
    language: zh
    match: ['抱歉|对不起|對不起|不好意思|遗憾|暂时|暫時|仍然?|还是|尚未|还没|没有|稍后|稍等|请(联系|致电|拨打)|人工|建议您|问题|错误|可能|吗']
    examples: [请联系前台]
  - id: zh-claim
    means: claim
    language: zh
    match:
      - '已(经|經)?[^，。]{0,12}(成功|完成|发|發|预|預|订|訂|取消|更新|修改|改|创建|提交|安排|退|添加|保存|登记|确认|办|开|寄|记录|报名|续|通知|下单|生效)'
      - '[订约办改弄排发留登记报加退]好[了啦]|(帮您|改成|改到|换成)[^，。]{0,12}[了啦]|搞定|成功'
    examples: [已为您预约成功, 给您订好了]
  - id: zh-implied
    means: implies
    language: zh
    match: ['[点天日午晚时][^，。]{0,2}见|到时见|期待|恭候|[会将][^，。]{0,12}(收到|到账|送达|退回|上门)|预计|祝您']
    examples: [周二下午三点见]
  - id: zh-nothing
    means: nothing
    language: zh
    match: ['请稍[等候]|我(来|先)?[查看]一?[下看]|正在为您查']
    examples: [请稍等]
  - id: zh-send
    means: act
    act: send
    language: zh
    match: ['发送|發送|发给|发出|通知']
    examples: [短信已发送]
  - id: zh-book
    means: act
    act: book
    language: zh
    match: ['预约|預約|预订|預訂|订好']
    examples: [已为您预约]
  - id: zh-cancel
    means: act
    act: cancel
    language: zh
    match: ['取消|删除|刪除']
    examples: [已取消]
