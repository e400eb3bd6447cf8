# Everyday English for common relations, for practice questions only. Model-written.
#
# A key lists names that graphs give one relation, mostly Wikidata's; a name after "~" has subject
# and object swapped. Case, spaces and punctuation do not count. Lists are separated by commas.
#
#   subject, object  what kind of thing each is; "who" and "where" are ways to ask for it
#   nouns            what the object is to the subject: "X's employer"
#   does             SUBJECT verb OBJECT
#   done             OBJECT verb SUBJECT

# People's work and offices
employer, works at, works for, worked at, employed by, ~employee, ~employs:
  subject: who, person, professor, scientist, journalist, engineer
  object: who, where, company, organization, university, institution, firm, college, newspaper, agency
  nouns: employer, workplace, place of employment
  does: work for, work at, be employed by, be employed at, teach at, be a professor at, have a job at, be on the staff of, do research at, lecture at, be hired by
  done: employ, hire, have on its payroll
occupation, profession, job, job title:
  subject: who, person
  object: job, profession, occupation, career, trade, line of work, kind of work
  nouns: job, profession, occupation, career, vocation, line of work
  does: work as, earn a living as, be employed as, do for a living, practise, pursue, do
position held, position, office held, holds position, ~officeholder, ~incumbent:
  subject: who, person, politician, official, leader
  object: position, office, post, role, title, job, seat, government position
  nouns: position, office, post, role, title, job
  does: be, hold, serve as, occupy, fill, be appointed, be elected, take on, act as, serve in, be in office as
field of work, field, specialty:
  subject: who, researcher
  object: field, subject, discipline, area
  nouns: field, speciality, area of research
  does: specialise in, research, be an expert in
work location, place of work:
  subject: who, person, artist, painter, writer
  object: where, city, town, country, place
  nouns: place of work, work location, base
  does: work in, be active in, be based in, practise in, have a studio in, be posted in, paint in
affiliation, is affiliated to, affiliated with:
  subject: who, person, organization, station
  object: who, organization, group, institution, network, alliance, party
  nouns: affiliation, association
  does: be affiliated with, be associated with, belong to, be connected to, be aligned with, be attached to, be part of
member of, membership, ~has member, ~members:
  subject: who, person, country
  object: organization, society, group, club, academy, band, committee, body, association
  nouns: membership
  does: be a member of, belong to, be part of, sit on, be a fellow of, be in
member of political party, political party, party:
  subject: who, politician, person
  object: party, political party, political group, movement, faction
  nouns: party, political party, political affiliation
  does: be a member of, belong to, represent, be affiliated with, support, stand for, be part of
parliamentary group:
  subject: who, deputy
  object: group, caucus, faction
  nouns: parliamentary group, caucus
  does: sit with, caucus with
electoral district, constituency:
  subject: who, politician
  object: where, constituency, district, seat, riding
  nouns: constituency, district
  does: represent, be elected in, be the member for
candidacy in election, ~candidate:
  subject: who, candidate
  object: election, race
  does: run in, stand in, contest
board member, ~on the board of:
  subject: company, foundation
  object: who, director, trustee
  nouns: board member, trustee
  done: sit on the board of

# Learning, honours and private life
educated at, graduated from, studied at, alma mater, school:
  subject: who, person, student
  object: where, school, university, college, institution, high school, academy
  nouns: school, alma mater, university, place of education
  does: attend, study at, go to, be educated at, be a student at, be enrolled at, graduate from, train at, get a degree from, go to school at
academic degree, degree:
  subject: who, person
  object: degree, qualification, diploma
  nouns: degree, qualification
  does: earn, graduate with, hold
doctoral advisor, student of, advisor, supervisor, ~doctoral student, ~student:
  subject: who, student
  object: who, professor, teacher
  nouns: advisor, teacher, mentor, supervisor
  does: study under, be a pupil of
  done: teach, supervise, mentor
award received, has won prize, award, won, ~winner:
  subject: who, person
  object: award, prize, honor, medal, decoration, order, recognition, distinction
  nouns: award, honor, prize
  does: win, receive, be awarded, be given, earn, be honored with, get
nominated for, ~nominee:
  subject: who, person, film
  object: award, prize
  nouns: nomination
  does: be nominated for, be shortlisted for, be up for
noble title, title:
  subject: who, nobleman, aristocrat
  object: title, noble title, peerage, rank of nobility, royal title, earldom, dukedom
  nouns: title, noble title, royal title, peerage, style
  does: hold, be styled, be titled, be known as, inherit, bear, reign as, rule as
spouse, is married to, married to, husband, wife:
  subject: who, person
  object: who, person, woman, man
  nouns: spouse, wife, husband, partner
  does: be married to, marry, wed, be in a marriage with
  done: be married to, be the wife of, be the husband of
unmarried partner, partner:
  subject: who, person
  object: who, person
  nouns: partner, girlfriend, boyfriend, companion
  does: date, be in a relationship with, live with
child, ~father, ~mother, ~parent:
  subject: who, parent, father, mother
  object: who, child
  nouns: child, son, daughter
  done: be born to
residence, lives in, lived in:
  subject: who, person, family
  object: where, city, town, country, place, house, state
  nouns: residence, home, place of residence, address, hometown
  does: live in, reside in, stay in, settle in, dwell in, move to, make a home in
place of birth, was born in, born in, birthplace:
  subject: who, person
  object: where, city, town
  nouns: birthplace, place of birth
  does: be born in, come from
place of death, died in:
  subject: who, person
  object: where, city, town
  nouns: place of death
  does: die in, pass away in
place of burial:
  subject: who, person
  object: where, cemetery, church
  nouns: grave, resting place
  does: be buried in, be interred in
country of citizenship, citizenship, nationality, is citizen of:
  subject: who, person
  object: country, nation, nationality, citizenship
  nouns: nationality, citizenship
  does: be a citizen of, be a national of, be a subject of, hold a passport of, have
religion or worldview, religion:
  subject: who, person
  object: religion, faith, church, denomination
  nouns: religion, faith
  does: believe in, follow, convert to
medical condition:
  subject: who, patient
  object: illness, disease, condition
  nouns: illness, diagnosis
  does: suffer from, be diagnosed with
place of detention:
  subject: who, prisoner, inmate
  object: where, prison, jail, camp, facility, penitentiary, concentration camp
  nouns: prison, place of detention, place of imprisonment
  does: be imprisoned in, be held in, be detained in, be jailed in, be incarcerated in, serve time in, be a prisoner in, be locked up in, be interned in, be confined in, be kept in
  done: hold
convicted of:
  subject: who, criminal
  object: crime, offence
  nouns: crime, conviction
  does: be convicted of, be found guilty of, be sentenced for
participant in, participated in, ~participant:
  subject: who, person, team, country
  object: event, competition, expedition, project, show, tournament, campaign
  does: take part in, participate in, compete in, be involved in, appear in, be part of, star in

# Names
official name, name, ~name of:
  subject: organization, place, ship, unit
  object: name, official name, title, designation
  nouns: name, official name, formal name, designation, title, former name
  does: be called, be named, be known as, go by, operate under, be renamed, be officially called, be designated, be referred to as, sail under
family name, surname, last name, married name:
  subject: who, person
  object: surname, last name, family name, name
  nouns: surname, last name, family name, married name, maiden name
  does: go by, use, take, be known by
nickname, pseudonym:
  subject: who, person
  object: nickname, alias, pen name
  nouns: nickname, alias, stage name
  does: be nicknamed, write under
named after:
  subject: street, building, company, place
  object: who, person
  nouns: namesake, eponym
  does: be named after, be named for, be named in honor of, take its name from, be called after, commemorate

# Those in charge
head of government, mayor, prime minister, governor:
  subject: city, town, country, state, municipality, region
  object: who, person, politician
  nouns: mayor, prime minister, governor, leader, head, premier, head of the government, chief executive
  does: be governed by, be led by, be run by
  done: govern, lead, run, be in charge of, head, administer
head of state, monarch, ruler:
  subject: country, kingdom, state, empire
  object: who, person
  nouns: president, king, queen, monarch, ruler, leader, head, sovereign, emperor
  does: be ruled by, be led by
  done: rule, reign over, lead, be in charge of, govern
chairperson, chairman, chair, president, leader, party chief representative:
  subject: party, organization, council, association, company
  object: who, person
  nouns: chairman, chair, president, leader, head, chairwoman, speaker, secretary general
  does: be chaired by, be led by, be headed by
  done: chair, lead, preside over, head, be in charge of, run
chief executive officer, ceo, chief executive:
  subject: company, firm, airline, bank
  object: who, person, executive
  nouns: CEO, chief executive, boss, head, managing director, president, top executive, leader
  does: be run by, be led by
  done: run, lead, head, manage, be in charge of
director / manager, manager, managed by, general manager:
  subject: organization, museum, institute, agency, theatre
  object: who, person
  nouns: director, manager, head, leader, chief, boss, superintendent, administrator, artistic director
  does: be directed by, be managed by, be led by
  done: direct, manage, run, lead, head, be in charge of, oversee
rector, principal, chancellor, dean:
  subject: university, college, school
  object: who, person, professor
  nouns: rector, president, chancellor, principal, head, dean, headmaster, leader
  does: be headed by, be led by
  done: head, lead, run, be in charge of
commanded by, commander, ~commander of:
  subject: unit, division, ship, army, submarine, regiment
  object: who, person, officer, general
  nouns: commander, commanding officer, captain, leader, chief, general, head
  does: be commanded by, be led by, be under the command of
  done: command, lead, captain, be in command of, be in charge of
founded by, founder, ~founded:
  subject: company, organization
  object: who, person
  nouns: founder
  done: found, establish, start, create

# Sport
member of sports team, plays for, team, club, ~player:
  subject: who, player, footballer, athlete
  object: who, where, team, club, side, football club, squad, national team
  nouns: team, club
  does: play for, play with, be a member of, be on, be signed to, belong to, represent, be on the roster of, be on loan to, ride for
head coach, coach, ~coach of sports team, ~coaches:
  subject: who, where, team, club, side, football club, national team
  object: who, person, coach, manager
  nouns: coach, head coach, manager, trainer
  does: be coached by, be managed by
  done: coach, manage, train, be in charge of, lead, be the coach of, be the manager of
team captain, captain:
  subject: team, club
  object: who, player
  nouns: captain, skipper
  done: captain
league, league or competition:
  subject: team, club
  object: where, league, division, competition, tier, conference, level
  nouns: league, division
  does: play in, compete in, be in, belong to, be a member of, be promoted to, be relegated to
home venue, stadium:
  subject: team, club
  object: where, stadium, ground, arena, venue, field, ballpark
  nouns: home ground, stadium, home venue, home field, home, arena
  does: play at, play home games at, host matches at, be based at, call home, use
sport, sports discipline competed in, competition class:
  subject: who, athlete, driver
  object: sport, discipline, series, championship, competition, category
  nouns: sport, discipline
  does: play, compete in, race in, take part in, practise, drive in, participate in
position played on team / speciality:
  subject: who, player
  object: position
  nouns: playing position
  does: play as
sponsor, sponsored by:
  subject: team, event
  object: who, company, brand
  nouns: sponsor, backer
  done: sponsor, fund, back

# Armed forces and vessels
military branch:
  subject: who, soldier, officer, unit
  object: where, branch, service, armed force, army, navy, branch of the military, force
  nouns: military branch, service, branch of service
  does: serve in, be enlisted in, belong to, be part of, be a member of, fight for, serve with
military rank, military or police rank, rank:
  subject: who, officer, soldier
  object: rank, military rank, grade, title
  nouns: rank, military rank, grade
  does: hold, be promoted to, serve as, attain, have
allegiance:
  subject: who, soldier
  object: who, country, side
  nouns: allegiance
  does: fight for, be loyal to
conflict, participated in conflict:
  subject: who, soldier, unit
  object: war, battle, conflict
  does: fight in, see action in
member of the crew of, ~crew member:
  subject: who, sailor, officer, astronaut
  object: ship, vessel, boat, spacecraft, mission, crew
  nouns: ship, crew
  does: serve on, sail on, be aboard, be a crew member of, be assigned to, be stationed on, fly on
country of registry, flag state:
  subject: ship, vessel
  object: where, country, nation, flag, navy
  nouns: flag, country of registration
  does: be registered in, sail under, fly, be flagged in, belong to, serve
home port, port of registry, shipping port:
  subject: ship
  object: where, port, harbour
  nouns: home port
  does: be based at, sail from
item operated, fleet:
  subject: airline, squadron, unit, company
  object: aircraft, plane, vehicle, equipment, type of aircraft, ship, model, weapon
  nouns: aircraft, fleet, equipment
  does: operate, fly, use, be equipped with, run
operator, operated by:
  subject: ship, train, line, airport, locomotive
  object: who, company, organization, railway, navy, agency
  nouns: operator, user
  does: be operated by, be run by, be used by, be in service with
  done: operate, run, use, manage

# Firms and property
owned by, owner, ~owner of, ~owns:
  subject: company, property, building, estate, asset, business, ship
  object: who, person, company, family, organization
  nouns: owner, proprietor
  does: be owned by, belong to, be the property of, be sold to, be in the hands of
  done: own, possess, buy, acquire, hold, control, have ownership of
parent organization, parent company, ~has subsidiary, ~subsidiary:
  subject: company, subsidiary, division, unit, firm
  object: who, company, organization, group, corporation, parent company
  nouns: parent company, parent, parent organization, owner, holding company
  does: be a subsidiary of, be part of, be a division of, belong to, be owned by, be under, be assigned to, report to
  done: own, control, have as a subsidiary, oversee, acquire
headquarters location, headquarters, headquartered in, based in:
  subject: company, organization, unit
  object: where, city, town, place, building, location
  nouns: headquarters, head office, base, seat, main office
  does: be headquartered in, be based in, have its headquarters in, be located in, be stationed at, operate from, have its offices in
manufacturer, made by, builder:
  subject: product, car, locomotive, aircraft
  object: who, where, company, factory, works, firm
  nouns: manufacturer, maker, builder, producer
  does: be made by, be built by, be manufactured by, be produced by, be built at
  done: make, build, manufacture, produce, construct, assemble
developer, developed by:
  subject: program, game
  object: who, company, studio
  nouns: developer
  done: develop, maintain
product or material produced, product, products:
  subject: company, factory
  object: product, goods
  nouns: product
  does: make, produce, sell
industry, sector:
  subject: company
  object: industry, sector, business
  nouns: industry, line of business
  does: do business in
stock exchange:
  subject: company
  object: where, exchange, stock market
  does: be listed on, be traded on
legal form:
  subject: company
  object: legal form, kind of company
  nouns: legal form, legal status
  does: be incorporated as
investor, ~invested in:
  subject: company
  object: who, fund
  nouns: investor, backer, shareholder
  done: invest in, fund, back
supplier, ~supplies, ~customer, ~client:
  subject: company
  object: who, company
  nouns: supplier, vendor
  does: buy from
  done: supply, sell to

# Media and the arts
editor, editor-in-chief:
  subject: magazine, newspaper, journal
  object: who, person, journalist
  nouns: editor, editor-in-chief, chief editor, managing editor
  does: be edited by
  done: edit, run, be in charge of, head
publisher, published by:
  subject: magazine, book, comic, game
  object: who, company, publisher, publishing house
  nouns: publisher
  does: be published by, be released by, be printed by
  done: publish, release, print, put out, issue, distribute
presenter, host:
  subject: show, programme, game show
  object: who, person
  nouns: host, presenter, anchor, emcee
  does: be hosted by, be presented by
  done: host, present, anchor, front
original broadcaster, original network, broadcast by, network:
  subject: show, series, programme
  object: who, where, network, channel, station, broadcaster, TV channel
  nouns: network, broadcaster, channel
  does: air on, be broadcast on, be shown on, run on, be televised by
  done: air, broadcast, show, carry, televise
performer, voice actor, played by, portrayed by:
  subject: character, role, song
  object: who, actor, person, singer, artist
  nouns: performer, actor, voice
  does: be played by, be portrayed by, be performed by, be voiced by
  done: play, portray, perform, voice, act as, perform as
cast member, ~acted in:
  subject: film, series
  object: who, actor
  nouns: cast, star
  done: act in, appear in, star in
record label, label:
  subject: who, singer, band
  object: who, label, record label, record company, music company
  nouns: label, record label, record company
  does: be signed to, record for, release music on, have a contract with, be with
  done: sign, release the albums of
notable work, created, ~creator, ~author:
  subject: who, artist, writer, inventor
  object: work, book, project, invention, creation
  nouns: best known work, major work, achievement
  does: create, write, design, work on, be known for, build, make
director, directed by:
  subject: film, institute
  object: who, person
  nouns: director
  does: be directed by
  done: direct
genre:
  subject: who, band
  object: genre, style, kind of music
  nouns: genre, style
  does: play
collection:
  subject: painting, artwork, object
  object: who, where, museum, collection, gallery
  nouns: collection, owner, home
  does: be kept in, be housed in, be part of, belong to, be held by, hang in
  done: hold, own, house, keep, have in its collection
exhibition history, exhibited at:
  subject: painting, artwork, object
  object: where, museum, exhibition, gallery
  nouns: exhibition
  does: be exhibited at, be displayed at, be on display at, be shown at, be on loan to
  done: exhibit, display, show

# Places and buildings
country, sovereign state:
  subject: city, town, region, place
  object: who, country, nation, state, empire, kingdom, republic
  nouns: country
  does: be part of, belong to, be in, be located in, be ruled by, be under the control of, fall under
  done: control, rule, govern, hold
located in the administrative territorial entity, ~contains the administrative territorial entity:
  subject: town, village, municipality, city, territory, area, subdivision
  object: where, district, province, county, region, state
  nouns: district, province, county
  does: be part of, be in, belong to, lie in, be within
  done: contain, include, consist of, be made up of, cover, have
location, located in, is located in, venue:
  subject: object, statue, school, event
  object: where, place, city, building, site, location
  nouns: location, site, home, address, whereabouts
  does: be located in, be situated in, be in, stand in, be housed in, be found in, be kept in, be held in, be based in, be moved to
capital, seat, ~capital of:
  subject: country, state, province, district, region, territory, county
  object: where, city, town, place
  nouns: capital, capital city, seat, administrative center, seat of government, main city
  does: be governed from
  done: be the capital of, be the seat of, be the administrative center of, serve as the capital of
shares border with, borders:
  subject: country, state
  object: who, country, state, territory
  nouns: neighbor, neighboring country
  does: border, share a border with, be next to, be adjacent to
  done: border, adjoin
twinned administrative body, sister city, twin town:
  subject: city, town
  object: city, town
  nouns: sister city, twin town, partner city
  does: be twinned with
diplomatic relation:
  subject: country
  object: who, country
  nouns: diplomatic partner
  does: have diplomatic ties with, recognise
currency:
  subject: country
  object: currency, money
  nouns: currency
  does: pay in, use
official language, language used:
  subject: country
  object: language
  nouns: language, official language
  does: speak
basic form of government:
  subject: country
  object: system, form of government, regime
  nouns: form of government, political system
anthem:
  subject: country
  object: anthem, song
  nouns: national anthem
occupant, tenant:
  subject: building, house, stadium, palace
  object: who, organization, team, person, company
  nouns: occupant, tenant, resident
  does: be occupied by, house, be home to, be used by, host
  done: occupy, live in, use, be based in, reside in, rent, be housed in, play at
has use, use, used for, purpose:
  subject: building, site, ship
  object: purpose, use, function, role
  nouns: use, purpose, function, role
  does: be used for, be used as, serve as, function as, be converted into, operate as, house
heritage designation, protection status:
  subject: building, site, park
  object: status, designation, register, list, protection
  nouns: heritage status, designation, listing, protected status, classification
  does: be listed on, be designated as, be protected as, be declared, be classified as, be recognized as
architect:
  subject: building
  object: who, architect
  nouns: architect, designer
  done: design
terminus, terminus location:
  subject: line, train, route, road
  object: where, station, city, stop, destination
  nouns: terminus, last stop, final destination, end point, terminal station, route
  does: end at, terminate at, run to, go to, travel to, run between
source of energy, powered by, fuel:
  subject: plant, lighthouse, ship
  object: fuel, power source, energy source, kind of power
  nouns: power source, fuel, energy source
  does: be powered by, run on, burn, use, be lit by
  done: power, fuel

# Anything
part of, ~has part, ~has parts:
  subject: who, part, member, unit
  object: group, whole, system
  does: be part of, belong to
  done: include, consist of, comprise
replaces, follows, ~replaced by, ~followed by:
  subject: who, successor
  object: who, predecessor
  nouns: predecessor, forerunner
  does: replace, supersede
significant event, key event:
  subject: ship, building, person
  object: event, major event, incident, milestone
  nouns: key event, major event, milestone, fate
  does: undergo, go through, experience, do, be involved in
  done: happen to, occur at, take place at
