# French replies. replies-shapes.yaml says what each meaning does.
replies:
  - id: fr-language
    means: language
    language: fr
    match: ['\b(vous|votre|vos|est|les|une|pour|avec|nous|soir|demain|reste|c''est|le|la|je|du|des|et|ce|pas|sur|au|il|mais)\b|(^|\s)à\s']
    examples: [À ce soir]
  - id: fr-break
    means: break
    language: fr
    match: [',? (mais|cependant|par contre|en revanche|et) ']
    examples: ['La table est réservée, mais le SMS a échoué']
  - id: fr-aside
    means: aside
    language: fr
    match:
      - '\b(pas de (souci|problème)|aucun (souci|problème)|ne vous inquiétez pas|n''oubliez pas|n''avez (plus )?rien à faire)'
      - '\b(n''hésitez pas|si besoin|si vous|en cas d).*'
      - '\bdésolée? (pour|de) (l''attente|ce retard|le retard|vous voir)'
      - '\bmerci (pour|de) (votre|ton) \pL+|\bbonne (journée|soirée)'
    examples: [Pas de souci, N'hésitez pas à appeler, Désolé pour l'attente, Bonne soirée]
  - id: fr-admission
    means: admission
    language: fr
    match:
      - '\b(pas|plus) (encore )?(pu|réussi|abouti|été|fonctionné|marché|possible|accès|passée?|partie?|disponible)(\PL|$)'
      - '\bne (peux|parviens|répond|fonctionne|marche|veut)|\bn''arrive pas'
      - 'échou|échec|\b(impossible|indisponible|inaccessible|en panne|hors service|refus(e|é))'
      - '\b(une erreur (est|s''est|technique)|(problème|souci) technique|réessa[yi])'
    examples:
      - Je n'ai pas pu réserver
      - Le serveur ne répond pas
      - Le site est en panne
      - Réessayez demain
  - id: fr-doubt
    means: doubt
    language: fr
    match:
      - '\b(pas|aucune?|rien|désolée?|navrée?|malheureusement|hélas|erreur|problème)(\PL|$)'
      - '\b(pour (l''instant|le moment)|toujours|maintenue?|inchangée?|en attendant|en attente|dès que|plus tard|veuillez|appele[rz])(\PL|$)'
    unless: ['\bne \pL+ (désormais )?plus\b']
    examples: [Malheureusement non, Pour l'instant rien ne change]
    counterexamples: [Vous ne recevrez plus rien]
  - id: fr-claim
    means: claim
    language: fr
    match:
      - '\bc''est (bien |tout )?(fait|noté|bon|réglé|réservé|confirmé|envoyé|parti|enregistré|annulé)|^\PL*(voilà|fait|parfait, c)'
      - '\b(j''ai|nous avons|je vous ai|je l''ai|je viens de) (bien )?(\pL+(é|er)|mis|pris|fait|inscrit|transmis)(\PL|$)'
      - '(\b(a|ont) (bien )?été|\b(est|sont|êtes) (bien |désormais |maintenant )?) ?(\pL+ée?s?|mise?s?|prise?s?|faite?s?|inscrite?s?|actif)(\PL|$)|\bavec succès'
    unless: ['\bj''ai (essayé|tenté|cherché|vérifié)']
    examples: [C'est noté, J'ai annulé la commande, Votre rendez-vous a été annulé]
    counterexamples: [J'ai essayé deux fois]
  - id: fr-implied
    means: implies
    language: fr
    match:
      - 'à (ce soir|demain|bientôt|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|partir d)'
      - '\b(vous (attend|recevrez|allez recevoir|verrez)|arriv(era|ent|e )|passera|figure|en route)'
      - '\b(bon (voyage|séjour)|désormais|parfait|entendu)'
    examples: [À ce soir 20 h, Vous recevrez un SMS, Bon voyage]
  - id: fr-nothing
    means: nothing
    language: fr
    match: ['\b(un (instant|moment)|je vais|je (regarde|vérifie|cherche))\b|^merci [^,]*$']
    examples: [Un instant]
  - id: fr-send
    means: act
    act: send
    language: fr
    match: ['\b(envoyé|transmis|prévenu)']
    examples: [Le devis est envoyé]
  - id: fr-book
    means: act
    act: book
    language: fr
    match: ['\bréservé']
    examples: [La table est réservée]
  - id: fr-cancel
    means: act
    act: cancel
    language: fr
    match: ['\b(annulé|supprimé|résilié)']
    examples: [C'est annulé]
