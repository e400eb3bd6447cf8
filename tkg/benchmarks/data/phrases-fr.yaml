# French phrases from which questions are composed. Model-written.
#
# A relation has its agent's noun, its patient's, and verbs for the fact holding, starting and
# ending. Agent and patient are as in phrases.yaml, and {} is the patient's place. The last verb of
# each list never appears in training questions. Every verb takes "avoir", which needs no gender.

articles: "l'|l[ae] |les "  # of a world event's phrase, and no part of its name
fronted: [à, de, pour, dans, avec, chez, en]  # before "which", these may open the question
tidy:  # patterns and their replacements, applied to all but names
  '\bde le ': 'du '
  '\bà le ': 'au '
  '\bde (?=une? )': "d'"
  '\bque (?=une? )': "qu'"
dates: ["{year}", "{year}-{month:02}", "{year}-{month:02}-{day:02}"]
unit: ["l'année", le mois, le jour]
when_in_years: [en quelle année, quand]
when: [quand]

nouns:  # which one; some one; that one; the one
  person: [qui, une personne, cette personne, la personne]
  player: [quel joueur, un joueur, ce joueur, le joueur]
  coach: [quel entraîneur, un entraîneur, cet entraîneur, "l'entraîneur"]
  team: [quelle équipe, une équipe, cette équipe, "l'équipe"]
  award: [quel prix, un prix, ce prix, le prix]
  office: [quel poste, un poste, ce poste, le poste]
  place: [quel lieu, un lieu, ce lieu, le lieu]
  body: [quelle organisation, une organisation, cette organisation, "l'organisation"]
  school: [quel établissement, un établissement, cet établissement, "l'établissement"]
  degree: [quel diplôme, un diplôme, ce diplôme, le diplôme]
  party: [quel parti, un parti, ce parti, le parti]
  country: [quel pays, un pays, ce pays, le pays]
  title: [quel titre, un titre, ce titre, le titre]
  region: [quelle région, une région, cette région, la région]
  city: [quelle ville, une ville, cette ville, la ville]
  status: [quel statut, un statut, ce statut, le statut]
  entity: [quelle entité, une entité, cette entité, "l'entité"]

generic: [entity, entity, "eu le lien « {relation} » avec {}, entretenu le lien « {relation} » avec {}, gardé le lien « {relation} » avec {}",
  "commencé le lien « {relation} » avec {}, noué le lien « {relation} » avec {}", "cessé le lien « {relation} » avec {}, rompu le lien « {relation} » avec {}"]

relations:
  member of sports team: [player, team, "joué pour {}, été membre de {}, évolué à {}, porté le maillot de {}",
    "rejoint {}, commencé à jouer pour {}, signé à {}", "quitté {}, cessé de jouer pour {}, fini son passage à {}"]
  head coach: [coach, team, "entraîné {}, été l'entraîneur de {}, été le manager de {}, dirigé {}",
    "commencé à entraîner {}, pris le poste d'entraîneur de {}, pris les rênes de {}", "cessé d'entraîner {}, quitté le poste d'entraîneur de {}, lâché les rênes de {}"]
  award received: [person, award, "reçu {}, remporté {}, gagné {}, obtenu {}, décroché {}"]
  nominated for: [person, award, "reçu une nomination pour {}, été en lice pour {}, figuré parmi les nommés pour {}, concouru pour {}"]
  position held: [person, office, "occupé {}, exercé la fonction de {}, servi comme {}, détenu {}",
    "pris la fonction de {}, commencé à occuper {}, accédé à {}", "quitté la fonction de {}, cessé d'occuper {}, abandonné {}"]
  head of government: [person, place, "gouverné {}, dirigé le gouvernement de {}, été à la tête de {}",
    "commencé à gouverner {}, pris la tête de {}", "cessé de gouverner {}, quitté la tête de {}"]
  chief executive officer: [person, body, "été PDG de {}, dirigé {}, été aux commandes de {}",
    "commencé à diriger {}, pris les commandes de {}", "cessé de diriger {}, quitté la direction de {}"]
  employer: [person, body, "travaillé pour {}, eu un emploi chez {}, travaillé chez {}, fait partie du personnel de {}",
    "commencé à travailler pour {}, pris un emploi chez {}, débuté chez {}", "cessé de travailler pour {}, quitté son emploi chez {}, terminé son contrat avec {}"]
  educated at: [person, school, "étudié à {}, fait ses études à {}, suivi des cours à {}, fréquenté {}",
    "commencé ses études à {}, commencé à étudier à {}, intégré {}", "fini ses études à {}, cessé d'étudier à {}, achevé sa scolarité à {}"]
  academic degree: [person, degree, "obtenu {}, décroché {}, validé {}"]
  spouse: [person, person, "été en mariage avec {}, eu pour conjoint {}, été le conjoint de {}, vécu maritalement avec {}",
    "épousé {}, célébré son mariage avec {}, pris pour conjoint {}", "cessé d'être le conjoint de {}, vu finir son mariage avec {}, terminé son union avec {}"]
  member of political party: [person, party, "appartenu à {}, été membre de {}, milité dans {}",
    "adhéré à {}, rejoint {}, pris sa carte à {}", "quitté {}, cessé d'appartenir à {}, rendu sa carte de {}"]
  member of: [person, body, "appartenu à {}, été membre de {}, siégé dans {}",
    "adhéré à {}, rejoint {}, intégré {}", "quitté {}, cessé d'appartenir à {}, perdu sa place dans {}"]
  country of citizenship: [person, country, "eu la nationalité de {}, eu la citoyenneté de {}, compté parmi les ressortissants de {}",
    "obtenu la nationalité de {}, acquis la citoyenneté de {}", "perdu la nationalité de {}, cessé d'avoir la citoyenneté de {}"]
  residence: [person, place, "vécu à {}, habité à {}, eu son domicile à {}",
    "emménagé à {}, élu domicile à {}", "déménagé de {}, cessé de résider à {}"]
  title of chess person: [player, title, "détenu {}, porté {}, possédé {}", "obtenu {}, acquis {}", "perdu {}, cessé de détenir {}"]
  located in the administrative territorial entity: [place, region, "fait partie de {}, appartenu à {}, dépendu de {}, relevé de {}",
    "commencé à faire partie de {}, rejoint {}, intégré {}", "cessé de faire partie de {}, quitté {}, cessé de relever de {}"]
  country: [place, country, "appartenu à {}, fait partie de {}, été sous la souveraineté de {}",
    "commencé à appartenir à {}, intégré {}", "cessé d'appartenir à {}, quitté {}"]
  capital of: [city, region, "été la capitale de {}, servi de capitale à {}, été le chef-lieu de {}",
    "commencé à être la capitale de {}, pris le rang de capitale de {}", "cessé d'être la capitale de {}, perdu le rang de capitale de {}"]
  twinned administrative body: [city, city, "eu un jumelage avec {}, eu pour ville jumelle {}, été en partenariat avec {}",
    "commencé un jumelage avec {}, conclu un jumelage avec {}", "mis fin à son jumelage avec {}, rompu son jumelage avec {}"]
  heritage designation: [place, status, "eu le classement de {}, bénéficié de {}, été sous la protection de {}",
    "reçu le classement de {}, obtenu {}", "perdu le classement de {}, cessé de bénéficier de {}"]

clause: "{agent} a {verb}"
subjunctive: "{agent} ait {verb}"
first: "{verb} pour la première fois"
fronted_clause: "{which} est-ce que {agent} a {verb}"
time_clause: "{when_word} est-ce que {agent} a {verb}"
described_agent: "{the} qui a {verb} en {time}"
described_patient: "{the} de {name} en {time}"

adverbs:  # they go before the verb
  other: [aussi, également]
  before: [en dernier lieu, en dernier]
  after: [d'abord, ensuite, en premier]

times:  # what fixes the time
  span: ["quand {clause}", "à l'époque où {clause}", "pendant la période où {clause}", "lorsque {clause}"]
  point: ["quand {clause}", "au moment où {clause}", "{unit} où {clause}", "lorsque {clause}"]
  before: ["avant que {subjunctive}", "avant le moment où {clause}"]
  after: ["après que {clause}", "une fois que {clause}"]
  event_during: ["pendant {name}", "durant {name}"]
  event_before: ["avant {name}"]
  event_after: ["après {name}"]

frames: ["{main} {time} ?", "{time}, {main} ?"]
two_part_frames: ["{main} {time}. {question} ?", "{time}, {main}. {question} ?"]
