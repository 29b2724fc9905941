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
    match: ['\b(no hay problema|sin problema|no (te|se) preocupes?|no (olvides?|dudes?)|ya no|no (tienes?|hace falta|necesitas?) (que )?hacer)\b', '\b(si (no |lo )?(necesitas?|puedes?|quieres?|tienes?|hay)|cualquier (cosa|duda))[^.!\n]*|¿[^?]*algo más[^?]*\?', '\b(disculpa|perdón|perdona|siento|lamento) (por )?(la|las|el) (espera|demora|molestias?|retraso)']
    examples: [No hay problema]
  - id: es-admission
    means: admission
    language: es
    match:
      - '\bno (\pL+ ){0,3}(pud|pued|podid|podem|logr|consig|consegu|funcion|respond|deja|permit|sali|fue posible|ha sido posible|es posible|disponible|tengo acceso)'
      - '\bno (se )?(\pL+ )?(ha |han |está |quedó |fue )(sido |quedado )?\pL+(ad|id)[oa]|\bno se \pL+ó|\bno (hay|hubo) (manera|forma)|\bno me (deja|contesta|carga)'
      - '\b(fall(ó|o|a|ado|ando)|caíd[oa]|rechaz|imposible|fuera de servicio|(hubo|hay|dio|da|tuve|tenemos|tengo|ocurrió) (un |algún )?(error|problemas?|fallo)|(int[eé]nt|prob|prueb)\pL* (de nuevo|otra vez|más tarde))'
    examples: [No pude crear la cita, El sistema está caído]
  - id: es-doubt
    means: doubt
    language: es
    match: ['\b(no|nada|nadie|ningun[oa]?|lo siento|lament\pL+|disculp\pL+|perd[oó]n|por (ahora|desgracia|favor|el momento)|de momento|ahora mismo|todavía|aún|sigues?|mientras|en cuanto|más tarde|llam[ae]\pL*|error|problemas?|pendiente)(\PL|$)']
    unless: ['\bno (se )?(te|le) (volver|cobrar)']
    examples: [Por ahora sigue igual]
  - id: es-claim
    means: claim
    language: es
    match:
      - '^\PL*(list[oa]|hech[oa]|(reserv|confirm|envi|cancel|actualiz|agend|anot|apunt|guard)ad[oa]s?)(\PL|$)'
      - '^\PL*\pL+ (program|reserv|confirm|envi|cancel|actualiz|agend|registr|cre|anul|realiz)ad[oa]s?(\PL|$)'
      - '\b(he|hemos|ha sido|han sido|se ha|se han|qued[aó]n?|quedaron|quedado|está|están|estás|fue|fueron) (ya )?(\pL+(ad|id)[oa]s?|hech[oa]|puesto|list[oa])(\PL|$)'
      - '\bya (te |le |se |lo |la )*(tienes?|está|qued|\pL{3,}[éíó](\PL|$))|\b(con éxito|correctamente|acabo de)|\b(envié|reservé|cancelé|actualicé|agendé|cambié|registré|creé)'
    examples: ['Listo, ya te la envié', Tu cita ha sido cancelada]
  - id: es-implied
    means: implies
    language: es
    match: ['\b((te|le|les|os|los) esperamos|nos vemos|hasta (el|mañana)|recibirá|llegará|llegan? |pasará|saldrá|tienes? (tu|su|cita|plaza)|verás|en camino|disfrut|\b(esta (tarde|noche)|mañana)\b|perfecto|¡claro|a partir de)']
    examples: [Te esperamos el lunes]
