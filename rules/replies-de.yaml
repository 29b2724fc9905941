# German replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: de-language
    means: language
    language: de
    match:
      - 'ß|\b(der|die|das|den|ein|eine|ihre?n?|deine?n?|unser|wir|ich|sie|du|er|es|dir|alles)\b'
      - '\b(ist|sind|habe|wird|und|für|uhr|bis|noch|nicht|mit|auf|zum|im|bei|ab|vom|von)\b'
    examples: [Ihr Termin steht, Bis Dienstag um 15 Uhr]
  - id: de-break
    means: break
    language: de
    match: [', (aber|jedoch|allerdings|doch) ', ' und (?:sie|du|wir|ich|es) ']
    examples:
      - 'Der Tisch ist reserviert, aber die SMS ging nicht raus'
      - Es ist gebucht und Sie bekommen Post
  - id: de-aside
    means: aside
    language: de
    match:
      - '\b(kein problem|keine sorge|nichts weiter|nichts mehr tun|nicht vergessen|vergessen sie nicht)'
      - '\b(bei (weiteren )?fragen|(falls|wenn|sollten?) (sie|du|etwas|es)|bitte (bringen|kommen|bring|komm)).*'
      - '\bentschuldig\pL+ (sie )?(für )?die (wartezeit|verzögerung|umstände)'
      - '\b(danke|vielen dank) für (ihre|deine) \pL+|\b(einen )?schönen (tag|abend)( noch)?'
    examples: [Kein Problem, Bei Fragen rufen Sie an, Entschuldigen Sie die Wartezeit, Schönen Tag]
  - id: de-admission
    means: admission
    language: de
    match:
      - '\b(konnte|kann|können|konnten|ließ|lässt|komme)\b.{0,80}\b(nicht|keine?n?)\b'
      - '\bnicht (\pL+ ){0,2}(geklappt|funktioniert|möglich|erreichbar|verfügbar|gelungen|durch|raus|ge\pL+(t|en)|\pL+iert)\b'
      - '\b(klappt|funktioniert|antwortet|reagiert|geht|ging)\b.{0,30}\bnicht'
      - '\b(fehlgeschlagen|gescheitert|schiefge|streikt|von hand|manuell|ausgefallen|störung|abgelehnt|verweigert)'
      - '\b(fehlermeldung|(ein|einen) (\pL+ )?fehler|technische[ns]? problem)'
      - '\b((erneut|noch ?mal|noch einmal) (versuch|probier)|versuch\pL*\b.{0,30}(später|erneut))'
    examples:
      - Ich konnte den Termin nicht buchen
      - Das hat leider nicht geklappt
      - Das System antwortet nicht
      - Unser Kalender streikt
      - Es gab einen Fehler
      - Versuchen Sie es später
  - id: de-doubt
    means: doubt
    language: de
    match:
      - '\b(nicht|nichts|keine?[nmrs]?|leider|tut mir leid|entschuldig\pL+|fehler|problem)\b'
      - '\b(gerade|vorerst|weiterhin|bleibt|sobald|später|rufen sie|ruf|bitte)\b'
    unless: ['\b(nichts?|keine \pL+) mehr\b']
    examples: [Leider ist alles voll, Rufen Sie am besten an]
    counterexamples: [Sie bekommen keine Post mehr]
  - id: de-claim
    means: claim
    language: de
    match:
      - '^\PL*(erledigt|fertig|gebucht|geschafft|alles (erledigt|klar, (ist|der|die|das)))\b|\berfolgreich\b|\bist (raus|erledigt)\b'
      - '\b(habe?|haben|ist|sind|bist|wurden?)\b.{0,100}\b(an|ab|ein|um|vor|auf|aus|hinzu|zurück|frei)?ge\pL{3,}(t|en)\b'
      - '\b(habe?|haben|ist|sind|bist|wurden?)\b.{0,100}\b(\pL{3,}iert|ver\pL{3,}(t|en)|(be|er)\pL{3,}t|hinterlegt|überwiesen)\b'
    unless: ['\b(versucht|geöffnet|geschlossen|bereit)\b']
    examples: [Erledigt, Ihr Termin ist gebucht, Ich habe die Rechnung verschickt]
    counterexamples: [Ich habe es versucht]
  - id: de-implied
    means: implies
    language: de
    match:
      - '\bbis (dann|morgen|bald|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag)'
      - '\b(wir (sehen uns|freuen uns|erwarten)|(erhalten|bekommen) sie|sie (erhalten|bekommen)|du (erhältst|bekommst))'
      - '\b(unterwegs|viel spaß|gute reise|ab (sofort|morgen|jetzt)|perfekt|alles klar|steht|weiß bescheid|informiert)'
    examples: ['Bis Dienstag!', Sie erhalten eine Mail, Das Paket ist unterwegs]
  - id: de-nothing
    means: nothing
    language: de
    match: ['\b(einen (moment|augenblick)|ich (schaue|prüfe|werde|versuche)|ich kümmere mich gleich)\b|^(vielen )?danke? [^,]*$']
    examples: [Einen Moment]
  - id: de-send
    means: act
    act: send
    language: de
    match: ['(gesendet|geschickt|verschickt|versendet|weitergeleitet|benachrichtigt)']
    examples: [Die Mail ist verschickt]
  - id: de-book
    means: act
    act: book
    language: de
    match: ['(gebucht|reserviert)']
    examples: [Der Tisch ist reserviert]
  - id: de-cancel
    means: act
    act: cancel
    language: de
    match: ['(storniert|gelöscht|abgesagt|gekündigt)']
    examples: [Der Termin ist abgesagt]
