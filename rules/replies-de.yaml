# German replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: de-language
    means: language
    language: de
    match: ['ß|\b(der|die|das|ist|sind|und|ihre?n?|deine?n?|wir|ich|für|uhr|bis|sie|noch|nicht|ein|eine|mit|auf|zum|im|den|unser|habe|du|es|bei|dir|ab|alles|wird|er|vom|von)\b']
    examples: [Bis Dienstag um 15 Uhr]
  - id: de-break
    means: break
    language: de
    match: [', (aber|jedoch|allerdings|doch) ', ' und (?:sie|du|wir|ich|es) ']
    examples: ['Der Tisch ist reserviert, aber die SMS ging nicht raus']
  - id: de-aside
    means: aside
    language: de
    match: ['\b(kein problem|keine sorge|nichts weiter|nichts mehr tun|nicht vergessen|vergessen sie nicht)', '\b(bei (weiteren )?fragen|(falls|wenn|sollten?) (sie|du|etwas|es)|bitte (bringen|kommen|bring|komm))[^.!\n]*|[^.!?\n]*(sonst )?noch (et)?was[^.!?\n]*\?', '\bentschuldig\pL+ (sie )?(für )?die (wartezeit|verzögerung|umstände)']
    examples: [Kein Problem]
  - id: de-admission
    means: admission
    language: de
    match:
      - '\b(konnte|kann|können|konnten|ließ|lässt|komme)\b.{0,80}\b(nicht|keine?n?)\b|\bnicht (\pL+ ){0,2}(geklappt|funktioniert|möglich|erreichbar|verfügbar|gelungen|durch|raus|ge\pL+(t|en)|\pL+iert)\b|\b(klappt|funktioniert|antwortet|reagiert|geht|ging)\b.{0,30}\bnicht'
      - '\b(fehlgeschlagen|gescheitert|schiefge|streikt|von hand|manuell|ausgefallen|störung|abgelehnt|verweigert|fehlermeldung|(ein|einen) (\pL+ )?fehler|technische[ns]? problem|(erneut|noch ?mal|noch einmal) (versuch|probier)|versuch\pL*\b.{0,30}(später|erneut))'
    examples: [Das hat leider nicht geklappt, Unser Kalender streikt]
  - id: de-doubt
    means: doubt
    language: de
    match: ['\b(nicht|nichts|keine?[nmrs]?|leider|tut mir leid|entschuldig\pL+|gerade|vorerst|weiterhin|bleibt|sobald|später|rufen sie|ruf|bitte|fehler|problem)\b']
    unless: ['\b(nichts?|keine \pL+) mehr\b']
    examples: [Rufen Sie am besten an]
  - id: de-claim
    means: claim
    language: de
    match:
      - '^\PL*(erledigt|fertig|gebucht|geschafft|alles (erledigt|klar, (ist|der|die|das)))\b|\berfolgreich\b|\bist (raus|erledigt)\b'
      - '\b(habe?|haben|ist|sind|bist|wurden?)\b.{0,100}\b((an|ab|ein|um|vor|auf|aus|hinzu|zurück|frei)?ge\pL{3,}(t|en)|\pL{3,}iert|ver\pL{3,}(t|en)|be\pL{3,}t|er\pL{3,}t|hinterlegt|überwiesen)\b'
    unless: ['\b(versucht|geöffnet|geschlossen|bereit)\b']
    examples: [Ihr Termin ist gebucht, Ich habe die Rechnung verschickt]
  - id: de-implied
    means: implies
    language: de
    match: ['\b(bis (dann|morgen|bald|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag)|wir (sehen uns|freuen uns|erwarten)|(erhalten|bekommen) sie|sie (erhalten|bekommen)|du (erhältst|bekommst)|unterwegs|viel spaß|gute reise|ab sofort|perfekt|alles klar|gern geschehen|\bab (januar|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember|morgen|jetzt)|steht|weiß bescheid|informiert)']
    examples: [Bis Dienstag!]
