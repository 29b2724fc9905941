# Spanish replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: es-language
    means: language
    language: es
    match: ['[¡¿ñ]|\b(el|los|las|tu|su|ya|una|para|con|del|tienes?|hoy|quedan?|la|y|es|lo|al|en|te|se|no|un|por|hay|pero)\b']
    examples: [Te esperamos el lunes]
  - id: es-break
    means: break
    language: es
    match: [',? (pero|aunque|sin embargo|y) ']
    examples: ['La mesa está reservada, pero el aviso no salió']
  - id: es-aside
    means: aside
    language: es
    match:
      - '\b(no hay problema|sin problema|no (te|se) preocupes?|no (olvides?|dudes?)|ya no|no (tienes?|hace falta|necesitas?) (que )?hacer)\b'
      - '\b(si (no |lo )?(necesitas?|puedes?|quieres?|tienes?|hay)|cualquier (cosa|duda)).*'
      - '\b(disculpa|perdón|perdona|siento|lamento) (por )?(la|las|el) (espera|demora|molestias?|retraso)'
    examples: [No hay problema, Si no puedes venir avísanos, Perdona la espera]
  - id: es-admission
    means: admission
    language: es
    match:
      - '\bno (\pL+ ){0,3}(pud|pued|podid|podem|logr|consig|consegu|funcion|respond|deja|permit|sali)'
      - '\bno (\pL+ ){0,3}(posible|disponible|tengo acceso)|\bno (hay|hubo) (manera|forma)|\bno me (contesta|carga)'
      - '\bno (se )?(\pL+ )?(ha |han |está |quedó |fue )(sido |quedado )?\pL+(ad|id)[oa]|\bno se \pL+ó'
      - '\b(fall(ó|o|a|ado|ando)|caíd[oa]|rechaz|imposible|fuera de servicio)'
      - '\b(hubo|hay|dio|da|tuve|tenemos|tengo|ocurrió) (un |algún )?(error|problemas?|fallo)'
      - '\b(int[eé]nt|prob|prueb)\pL* (de nuevo|otra vez|más tarde)'
    examples:
      - No pude crear la cita
      - No ha sido posible
      - No se ha enviado
      - El sistema está caído
      - Hubo un error
      - Inténtalo más tarde
  - id: es-doubt
    means: doubt
    language: es
    match:
      - '\b(no|nada|nadie|ningun[oa]?|lo siento|lament\pL+|disculp\pL+|perd[oó]n|error|problemas?|pendiente)(\PL|$)'
      - '\b(por (ahora|desgracia|favor|el momento)|de momento|ahora mismo|todavía|aún|sigues?|mientras|en cuanto|más tarde|llam[ae]\pL*)(\PL|$)'
    unless: ['\bno (se )?(te|le) (volver|cobrar)']
    examples: [Lo siento mucho, Por ahora sigue igual]
    counterexamples: [No se te cobrará]
  - id: es-claim
    means: claim
    language: es
    match:
      - '^\PL*(list[oa]|hech[oa]|(reserv|confirm|envi|cancel|actualiz|agend|anot|apunt|guard)ad[oa]s?)(\PL|$)'
      - '^\PL*\pL+ (program|reserv|confirm|envi|cancel|actualiz|agend|registr|cre|anul|realiz)ad[oa]s?(\PL|$)'
      - '\b(he|hemos|han? sido|se han?|qued[aó]n?|quedaron|quedado|está[ns]?|fue|fueron) (ya )?(\pL+(ad|id)[oa]s?|hech[oa]|puesto|list[oa])(\PL|$)'
      - '\bya (te |le |se |lo |la )*(tienes?|está|qued|\pL{3,}[éíó](\PL|$))'
      - '\b(con éxito|correctamente|acabo de|envié|reservé|cancelé|actualicé|agendé|cambié|registré|creé)'
    examples: [Listo, Mesa reservada, Tu cita ha sido cancelada, Ya te la envié, Acabo de pagarla]
  - id: es-implied
    means: implies
    language: es
    match:
      - '\b((te|le|les|os|los) esperamos|nos vemos|hasta (el|mañana)|disfrut|perfecto|a partir de)'
      - '\b(recibirá|llegará|llegan? |pasará|saldrá|tienes? (tu|su|cita|plaza)|verás|en camino|(esta (tarde|noche)|mañana)\b)'
    examples: [Te esperamos el lunes, Llegará el viernes]
  - id: es-nothing
    means: nothing
    language: es
    match: ['\b(un (momento|segundo)|voy a|déjame|estoy (revis|mir|comprob|busc)ando)\b|^(muchas )?gracias [^,]*$']
    examples: [Voy a mirarlo]
  - id: es-send
    means: act
    act: send
    language: es
    match: ['\b(envi[aé]|mand[aé]|avis[aé]|notific)']
    examples: [Ya te la envié]
  - id: es-book
    means: act
    act: book
    language: es
    match: ['\b(reserv|agend)(ad|é)']
    examples: [Mesa reservada]
  - id: es-cancel
    means: act
    act: cancel
    language: es
    match: ['\b(cancel|anul|elimin)(ad|é)']
    examples: [Cita cancelada]
