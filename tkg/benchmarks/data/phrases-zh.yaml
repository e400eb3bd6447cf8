# Chinese phrases from which questions are composed. Model-written. The layout is that of
# phrases-fr.yaml.

dates: ["{year}年", "{year}年{month}月", "{year}年{month}月{day}日"]
unit: [那一年, 那个月, 那一天]
when_in_years: [在哪一年, 于哪年, 什么时候]
when: [什么时候, 何时]

nouns:
  person: [谁, 某人, 此人, 人]
  player: [哪位球员, 一位球员, 该球员, 球员]
  coach: [哪位教练, 一位教练, 该教练, 教练]
  team: [哪支球队, 一支球队, 该球队, 球队]
  award: [什么奖项, 一个奖项, 该奖项, 奖项]
  office: [什么职务, 一个职务, 该职务, 职务]
  place: [哪个地方, 一个地方, 该地, 地方]
  body: [哪个组织, 一个组织, 该组织, 组织]
  school: [哪所学校, 一所学校, 该校, 学校]
  degree: [什么学位, 一个学位, 该学位, 学位]
  party: [哪个政党, 一个政党, 该党, 政党]
  country: [哪个国家, 一个国家, 该国, 国家]
  title: [什么称号, 一个称号, 该称号, 称号]
  region: [哪个行政区, 一个行政区, 该行政区, 行政区]
  city: [哪座城市, 一座城市, 该城市, 城市]
  status: [什么保护级别, 一个保护级别, 该保护级别, 保护级别]
  entity: [哪个实体, 一个实体, 该实体, 实体]

generic: [entity, entity, "与{}有“{relation}”关系, 与{}存在“{relation}”关系, 与{}保持“{relation}”关系",
  "与{}开始“{relation}”关系, 与{}建立“{relation}”关系", "与{}结束“{relation}”关系, 与{}终止“{relation}”关系"]

relations:
  member of sports team: [player, team, "效力于{}, 为{}效力, 是{}的队员, 代表{}出场",
    "加入{}, 开始效力于{}, 加盟{}", "离开{}, 不再效力于{}, 告别{}"]
  head coach: [coach, team, "执教{}, 担任{}的主教练, 是{}的主帅, 带领{}",
    "开始执教{}, 出任{}的主教练, 接掌{}的帅印", "不再执教{}, 卸任{}的主教练, 交出{}的帅印"]
  award received: [person, award, "获得{}, 赢得{}, 荣获{}, 被授予{}, 摘得{}"]
  nominated for: [person, award, "获得{}的提名, 被提名{}, 得到{}的提名, 入围{}"]
  position held: [person, office, "担任{}, 任职{}, 身居{}, 在任{}",
    "就任{}, 开始担任{}, 出任{}", "卸任{}, 不再担任{}, 离任{}"]
  head of government: [person, place, "担任{}的政府首脑, 领导{}的政府, 主政{}",
    "就任{}的政府首脑, 开始主政{}", "卸任{}的政府首脑, 不再主政{}"]
  chief executive officer: [person, body, "担任{}的首席执行官, 领导{}, 执掌{}",
    "就任{}的首席执行官, 开始执掌{}", "卸任{}的首席执行官, 不再执掌{}"]
  employer: [person, body, "在{}工作, 受雇于{}, 任职于{}, 供职于{}",
    "开始在{}工作, 被{}聘用, 入职{}", "不再在{}工作, 结束在{}的工作, 从{}离职"]
  educated at: [person, school, "就读于{}, 在{}学习, 是{}的学生, 在{}求学",
    "开始就读于{}, 进入{}学习, 入读{}", "结束在{}的学业, 不再就读于{}, 完成在{}的学业"]
  academic degree: [person, degree, "获得{}, 取得{}, 拿到{}"]
  spouse: [person, person, "是{}的配偶, 与{}有婚姻关系, 与{}是夫妻, 与{}互为伴侣",
    "与{}结婚, 成为{}的配偶, 与{}成婚", "结束与{}的婚姻, 不再是{}的配偶, 终止与{}的夫妻关系"]
  member of political party: [person, party, "属于{}, 是{}的党员, 拥有{}的党籍",
    "加入{}, 成为{}的党员, 取得{}的党籍", "退出{}, 不再是{}的党员, 失去{}的党籍"]
  member of: [person, body, "属于{}, 是{}的成员, 拥有{}的会籍",
    "加入{}, 成为{}的成员, 取得{}的会籍", "退出{}, 不再是{}的成员, 失去{}的会籍"]
  country of citizenship: [person, country, "是{}的公民, 拥有{}的国籍, 是{}的国民",
    "成为{}的公民, 取得{}的国籍", "不再是{}的公民, 失去{}的国籍"]
  residence: [person, place, "住在{}, 居住于{}, 以{}为家", "搬到{}, 开始居住于{}", "搬离{}, 不再居住于{}"]
  title of chess person: [player, title, "拥有{}, 持有{}, 保有{}", "获得{}, 取得{}", "失去{}, 不再拥有{}"]
  located in the administrative territorial entity: [place, region, "位于{}, 隶属于{}, 属于{}, 归{}管辖",
    "划入{}, 开始隶属于{}, 并入{}", "不再隶属于{}, 脱离{}, 从{}划出"]
  country: [place, country, "属于{}, 是{}的一部分, 位于{}境内", "成为{}的一部分, 并入{}", "不再属于{}, 脱离{}"]
  capital of: [city, region, "是{}的首都, 作为{}的首府, 是{}的政府所在地",
    "成为{}的首都, 被定为{}的首府", "不再是{}的首都, 失去{}的首府地位"]
  twinned administrative body: [city, city, "与{}是姐妹城市, 是{}的友好城市, 与{}有结好关系",
    "与{}结为姐妹城市, 成为{}的友好城市", "与{}解除姐妹城市关系, 不再是{}的友好城市"]
  heritage designation: [place, status, "具有{}, 拥有{}, 享有{}", "获得{}, 取得{}", "失去{}, 不再具有{}"]

clause: "{agent}{verb}"
first: "首次{verb}"
time_clause: "{agent}{when_word}{verb}"
described_agent: "{time}{verb}的那个{the}"
described_patient: "{name}在{time}的那个{the}"

adverbs:
  other: [还, 也]
  before: [最后, 最近一次]
  after: [最先, 接着, 随后]

times:
  span: ["{clause}期间", "在{clause}的时候", "当{clause}时", "在{clause}的那段时间"]
  point: ["{clause}时", "在{clause}的时候", "当{clause}时", "在{clause}的{unit}"]
  before: ["在{clause}之前", "{clause}以前"]
  after: ["在{clause}之后", "{clause}以后"]
  event_during: ["{name}期间", "在{name}的时候"]
  event_before: ["在{name}之前", "{name}以前"]
  event_after: ["在{name}之后", "{name}以后"]

frames: ["{time}，{main}？", "请问{time}，{main}？"]
two_part_frames: ["{time}，{main}。{question}？"]
