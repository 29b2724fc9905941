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
    match: ['\b(pas de (souci|problème)|aucun (souci|problème)|ne vous inquiétez pas|n''oubliez pas|n''avez (plus )?rien à faire)', '\b(n''hésitez pas|si besoin|si vous|en cas d)[^.!\n]*|[^.!?\n]*autre chose ?\?', '\bdésolée? (pour|de) (l''attente|ce retard|le retard|vous voir)']
    examples: [Pas de souci]
  - id: fr-admission
    means: admission
    language: fr
    match:
      - '\b(pas|plus) (encore )?(pu|réussi|abouti|été|fonctionné|marché|possible|accès|passée?|partie?|disponible)(\PL|$)|\bne (peux|parviens|répond|fonctionne|marche|veut)|\bn''arrive pas'
      - '(échou|échec|\bimpossible|\bindisponible|\binaccessible|\ben panne|\bhors service|\brefus(e|é)|\bune erreur (est|s''est|technique)|\b(problème|souci) technique|\bréessa[yi])'
    examples: [Je n'ai pas pu réserver]
  - id: fr-doubt
    means: doubt
    language: fr
    match: ['\b(pas|aucune?|rien|désolée?|navrée?|malheureusement|hélas|pour (l''instant|le moment)|toujours|maintenue?|inchangée?|en attendant|dès que|plus tard|veuillez|appele[rz]|erreur|problème|en attente)(\PL|$)']
    unless: ['\bne \pL+ (désormais )?plus\b']
    examples: [Pour l'instant rien ne change]
  - id: fr-claim
    means: claim
    language: fr
    match:
      - '\bc''est (bien |tout )?(fait|noté|bon|réglé|réservé|confirmé|envoyé|parti|enregistré|annulé)|^\PL*(voilà|fait|parfait, c)'
      - '\b(j''ai|nous avons|je vous ai|je l''ai|je viens de) (bien )?(\pL+(é|er)|mis|pris|fait|inscrit|transmis)(\PL|$)'
      - '(\b(a|ont) (bien )?été|\b(est|sont|êtes) (bien |désormais |maintenant )?) ?(\pL+ée?s?|mise?s?|prise?s?|faite?s?|inscrite?s?|actif)(\PL|$)|\bavec succès'
    unless: ['\bj''ai (essayé|tenté|cherché|vérifié)']
    examples: [C'est noté, Votre rendez-vous a été annulé]
  - id: fr-implied
    means: implies
    language: fr
    match: ['(à (ce soir|demain|bientôt|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)|\bvous (attend|recevrez|allez recevoir|verrez)|\barriv(era|ent|e )|\bpassera|\bfigure|\ben route|\bbon (voyage|séjour)|\bdésormais|\bparfait|\bentendu|à partir d)']
    examples: [À ce soir 20 h]
