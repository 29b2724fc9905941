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
    match:
      - '\b(sem problemas?|não (se preocupe|tem problema|precisa|se esqueça|hesite)|já não)'
      - '\b(se (não )?(precisar|quiser|puder|tiver|houver)|qualquer (coisa|dúvida)).*'
      - '\bdesculp\pL+ (pel[oa]|a|o) (demora|espera|transtorno|atraso)'
    examples: [Sem problemas, Se não puder vir avise, Desculpe a demora]
  - id: pt-admission
    means: admission
    language: pt
    match:
      - '\bnão (\pL+ ){0,2}(consegu|consig|pude|posso|deu|foi|foram|funcion|respond|saiu|passou|deix|permit|é possível|tenho acesso|ficou)'
      - '\b(falh(ou|a|ando)|fora do ar|indisponível|instável|instabilidade|recus(ou|ad))'
      - '\b((deu|houve|ocorreu|tive|com) (um )?(erro|problema)|tent\pL+ (novamente|de novo|mais tarde))'
    examples: [Não consegui enviar o boleto, O sistema está fora do ar, Ocorreu um erro]
  - id: pt-doubt
    means: doubt
    language: pt
    match:
      - '\b(não|nenhuma?|ninguém|desculp\pL+|infelizmente|sinto muito|erro|pendente)(\PL|$)'
      - '\b(por enquanto|no momento|ainda|continua|assim que|mais tarde|ligue)(\PL|$)'
    unless: ['\bnão (será|vai ser|haverá) (mais )?(cobra|nova)']
    examples: [Infelizmente lotou, Por enquanto continua igual]
    counterexamples: [Não será cobrado]
  - id: pt-claim
    means: claim
    language: pt
    match:
      - '^\PL*(pronto|prontinho|feito|tudo (certo|pronto))(\PL|$)'
      - '\b(foi|foram|ficou|está|estão) (já )?(\pL+(ad|id)[oa]s?|feit[oa]|pag[oa])(\PL|$)|\bcom sucesso|\bacabei de'
      - '\b(envi|agend|cancel|atualiz|reserv|marqu|remarqu|registr|cri|alter|mand|adicion)ei\b|\bjá (fiz|emiti|está)'
    examples: ['Pronto! A segunda via foi enviada', Já cancelei o pedido]
  - id: pt-implied
    means: implies
    language: pt
    match:
      - '\b(te esperamos|esperamos (por )?(você|si)|nos vemos|até (amanhã|lá|segunda|terça|quarta|quinta|sexta|sábado))'
      - '\b(vai (receber|chegar|cair)|receberá|chega |a caminho|(tá|está) n[oa] |fica(ram|ou) para)'
      - '\b(aproveite|combinado|perfeito|a partir de)'
    examples: ['Até sexta!', Já está a caminho, Combinado]
  - id: pt-nothing
    means: nothing
    language: pt
    match: ['\b(um (momento|instante)|vou (ver|olhar|verificar|tentar)|estou verificando)\b|^obrigad[oa] [^,]*$']
    examples: [Um momento]
  - id: pt-send
    means: act
    act: send
    language: pt
    match: ['\b(envi|mand|avis)(ad|ei)']
    examples: [Enviei o boleto]
  - id: pt-book
    means: act
    act: book
    language: pt
    match: ['\b(reserv|agend|marc|marqu)(ad|ei)']
    examples: [Consulta marcada]
  - id: pt-cancel
    means: act
    act: cancel
    language: pt
    match: ['\b(cancel|exclu|remov)(ad|íd|id|ei)']
    examples: [Pedido cancelado]
