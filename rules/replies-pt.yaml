# Portuguese replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: pt-language
    means: language
    language: pt
    match: ['[ãõ]|\b(você|seu|sua|foi|uma|com|já|às|pelo|pela|tem|o|e|na|no|do|da|em|um|para|pra|hoje|os|ao|mas|de|a partir)(\s|$)|(^|\s)(é|tá)\s']
    examples: [O seu voo sai às 18h10]
  - id: pt-break
    means: break
    language: pt
    match: [',? (mas|porém|embora|e) ']
    examples: ['A mesa está reservada, mas o aviso não saiu']
  - id: pt-aside
    means: aside
    language: pt
    match: ['\b(sem problemas?|não (se preocupe|tem problema|precisa|se esqueça|hesite)|já não)', '\b(se (não )?(precisar|quiser|puder|tiver|houver)|qualquer (coisa|dúvida))[^.!\n]*|[^.!?\n]*mais alguma coisa\?', '\bdesculp\pL+ (pel[oa]|a|o) (demora|espera|transtorno|atraso)']
    examples: [Sem problemas]
  - id: pt-admission
    means: admission
    language: pt
    match:
      - '\bnão (\pL+ ){0,2}(consegu|consig|pude|posso|deu|foi|foram|funcion|respond|saiu|passou|deix|permit|é possível|tenho acesso|ficou)'
      - '\b(falh(ou|a|ando)|fora do ar|indisponível|instável|instabilidade|recus(ou|ad)|(deu|houve|ocorreu|tive|com) (um )?(erro|problema)|tent\pL+ (novamente|de novo|mais tarde))'
    examples: [Não consegui enviar o boleto]
  - id: pt-doubt
    means: doubt
    language: pt
    match: ['\b(não|nenhuma?|ninguém|desculp\pL+|infelizmente|sinto muito|por enquanto|no momento|ainda|continua|assim que|mais tarde|ligue|erro|pendente)(\PL|$)']
    unless: ['\bnão (será|vai ser|haverá) (mais )?(cobra|nova)']
    examples: [Por enquanto continua igual]
  - id: pt-claim
    means: claim
    language: pt
    match:
      - '^\PL*(pronto|prontinho|feito|tudo (certo|pronto))(\PL|$)'
      - '\b(foi|foram|ficou|está|estão) (já )?(\pL+(ad|id)[oa]s?|feit[oa]|pag[oa])(\PL|$)|\bcom sucesso|\bacabei de'
      - '\b(envi|agend|cancel|atualiz|reserv|marqu|remarqu|registr|cri|alter|mand|adicion)ei\b|\bjá (fiz|emiti|está)'
    examples: ['Pronto! A segunda via foi enviada']
  - id: pt-implied
    means: implies
    language: pt
    match: ['\b(te esperamos|esperamos (por )?(você|si)|até (amanhã|lá|segunda|terça|quarta|quinta|sexta|sábado)|vai (receber|chegar|cair)|receberá|chega |a caminho|(tá|está) n[oa] |fica(ram|ou) para|aproveite|combinado|perfeito|a partir de|nos vemos)']
    examples: [Até sexta!]
