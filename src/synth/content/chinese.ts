import { type Grammar, words } from "./grammar.ts";

const characters = (list: string): string => [...list.replace(/\s/g, "")].join("|");

/** Simplified Chinese, with the rule names of the English grammar. Names are put together from single characters. */
export const CHINESE: Grammar = {
  rules: {
    sentence: `{clause}，{clause}。|{opener}，{clause}。|{opener}，{clause}，{predicate}。|{clause}，并{predicate}。|
由于{clause}，{clause}。|虽然{clause}，但{clause}。|{subject}不仅{predicate}，而且{predicate}。|{flavour}|{flavour}|
只有{verb}{thing}，才能{verb}{thing}。|{clause}；{clause}。|{thing}主要包括{noun}、{noun}和{thing}等{count}个方面。|
随着{thing}的{change}，{clause}。|为了{verb}{thing}，{clause}（{aside}）。`,
    clause: `{subject}{predicate}|{subject}{predicate}|{thing}{degree}{adjective}|{thing}{adverb}{change}|
{thing}是{thing}的{commonNoun}|{noun}与{noun}之间存在{adjective}的{commonNoun}|{adjunct}{predicate}`,
    predicate:
      "{adverb}{verb}{thing}|{verb}了{thing}|{modal}{verb}{thing}|对{thing}进行了{verb}|{adjunct}{verb}{thing}",
    subject: "{actor}|{actor}|{thing}|该{noun}|这些{noun}|我们|他们",
    thing: "{noun}|{modifier}{noun}|{modifier}{noun}|{adjective}的{noun}|{noun}的{commonNoun}",
    adjunct: "在{thing}方面|通过{thing}|根据{thing}|在{place}|自{year}年以来|围绕{thing}|从{noun}的角度",
    aside: "约{2-98}%|见表{1-6}|{year}年|以下简称“{noun}”",
    opener: words(
      "此外 因此 同时 然而 目前 近年来 总体来看 另一方面 事实上 与此同时 首先 其次 最后 据了解 换言之 例如",
    ),
    modal: words("可以 应当 能够 需要 必须 将 难以 有望 尚未 继续"),
    degree: words("较为 十分 更加 并不 相对 依然 非常 日益"),
    adverb: words("不断 逐步 进一步 全面 持续 明显 积极 迅速 充分 已经 基本 初步 及时 共同 始终 悄然"),
    change: words("提高 下降 增加 减少 变化 改善 扩大 发展 恢复 深入 转变 普及"),
    verb: words(`提高 降低 分析 建立 推动 采用 完善 加强 实现 影响 解决 保持 研究 调整 优化 支持 保护 比较 确定 形成 提供 扩大
      检验 描述 整理 评估 控制 探索 设计 观察 记录 改变 满足 促进 避免 承担 恢复 选择 组织 讨论 搭建 梳理 挖掘 巩固 衡量`),
    noun: "{topicNoun}|{topicNoun}|{commonNoun}",
    commonNoun:
      words(`问题 方法 结果 水平 结构 条件 过程 特点 作用 关系 基础 目标 因素 范围 质量 效率 规模 趋势 标准 能力 内容
      形式 原因 意义 优势 差异 环节 途径 阶段 需求 经验 规律 格局 前提 核心`),
    adjective:
      words(`重要 稳定 复杂 明显 合理 有效 独特 丰富 普遍 突出 简单 完整 广泛 准确 良好 紧密 灵活 薄弱 清晰 深刻 可靠
      均衡 显著 严格 成熟 缓慢 充足 鲜明`),
    count: characters("两三四五六七八"),
    month: "{1-12}月",
    weekday: "星期一|星期二|星期三|星期四|星期五|星期六|星期日",
    year: "19{80-99}|20{10-26}|20{10-26}",
    date: "{year}年{1-12}月{1-28}日",
    surname: characters(
      "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施孔曹严华金魏陶姜戚谢邹喻柏窦章苏潘葛范彭鲁韦苗袁柳鲍史唐薛雷贺倪汤滕殷罗毕郝",
    ),
    given:
      characters(`岚澄宇桐砚棠舟霖屹芮珩澜钧昀蔚朔岑沛榆璟翊湛筠晗峤溪楠骁瑾弈茗臻锦铭栩泓琰逸萱航璇凯蕊锐霆婉烨荃韬蓉嵩鹤
      樟潼麓汀浦琅枫荻穗鹭陵渭泗淮滨桦芜崇鼎融盈隆晟嘉禾`),
    person: "{surname}{given}{given}",
    letter: words("A B C D E F G H J K M N P Q R S T W X Z"),
    place: "{given}{given}{placeEnd}",
    placeEnd: characters("市县区镇"),
    organisation: "{given}{given}{trade}有限公司|{given}{given}{trade}股份有限公司",
    trade: words("科技 物流 能源 食品 纺织 电子 医药 建设 材料 传媒"),
    institute: "{given}{given}大学{modifier}学院|{place}{modifier}研究所",
    address: "{place}{given}{given}路{2-480}号",
    code: "{letter}{letter}-{1000-99999}|{10000000-99999999}",
    money: "{2-980}.{1-9}万元|{1-90}.{10-99}亿元",
    term: "{modifier}{noun}|{noun}{commonNoun}|{noun}",
    shortTerm: "{noun}|{modifier}",
    heading: "{modifier}{noun}的{commonNoun}|{noun}与{noun}|{verb}{modifier}{noun}|{noun}{commonNoun}分析",
    title:
      "基于{noun}的{modifier}{noun}研究|{modifier}{noun}对{thing}的影响|论{thing}与{noun}|{modifier}{noun}的{commonNoun}及其{commonNoun}",
    headline: `{place}{verb}{modifier}{noun}|{verb}{noun} {verb}{noun}|{modifier}{noun}{adverb}{change}|让{noun}更{adjective}|
{place}{adverb}{verb}{modifier}{noun}{commonNoun}|{verb}{modifier}{noun} {verb}{modifier}{commonNoun}`,
    point: "{predicate}|{clause}|{predicate}，{predicate}",
    caption: "{modifier}{noun}的{commonNoun}|{year}年{thing}{change}情况|不同{noun}下的{thing}",
    question: "下列关于{thing}的说法，正确的是|简述{thing}的{commonNoun}。|{clause}，其主要原因是什么？",
    reference: "{person}，{person}. {title}[J]. {modifier}学报，{year}，{1-60}({1-12})：{10-90}-{91-190}.",
    maths: "设§为{thing}。|假设¤，且¤。|若¤，则{clause}。|由¤可得¤。|其中§表示{thing}，{clause}。|当¤时，{clause}。",
    problem: "已知¤，求§的值。|设函数¤，若¤，求§的取值范围。|若¤，且¤，则§等于|证明：当¤时，¤。|已知数列满足¤，求§。",
    leadIn: "{thing}可表示为|于是得到|{noun}的计算公式如下：|将上式代入，可得",
  },
  topics: {
    science: {
      actor: words("本文 模型 实验 算法 研究者 该方法 系统"),
      topicNoun:
        words(`样本 信号 参数 分布 网络 梯度 粒子 蛋白质 系数 方程 变量 阈值 细胞 分子 频率 矩阵 误差 函数 向量 反应 浓度
        光谱 电压 载荷 精度 曲线 模量 溶液 晶体 序列`),
      modifier: words("能量 边界 温度 控制 噪声 扩散 线性 随机 空间 动态 磁场 土壤 图像 材料 生物"),
      flavour: `{person}等[{1-30}]{predicate}。|结果表明，{clause}。|由图{1-6}可知，{clause}。|
{noun}的平均值为{1-99}.{0-9}，比对照组{change}了{2-40}.{0-9}%。`,
    },
    business: {
      actor: words("公司 本集团 董事会 投资者 客户 供应商 管理层 银行 监管部门"),
      topicNoun:
        words(`市场 合同 利润 资产 投资 预算 贷款 股利 价格 产品 订单 账款 交易 费用 风险 债券 成本 收入 负债 库存 渠道
        产能 品牌 估值 税率 份额 业绩`),
      modifier: words("经营 资本 信用 零售 金融 出口 现金 研发 海外 年度 长期 流动 行业 销售"),
      flavour: `报告期内，{noun}为{money}，同比增长{1-40}.{10-99}%。|{organisation}{predicate}。|
截至{date}，{thing}达到{money}。`,
    },
    civic: {
      actor: words("居民 学校 社区 有关部门 志愿者 村民 医院 专家 企业 教师 游客"),
      topicNoun:
        words(`规划 道路 桥梁 项目 政策 公园 线路 服务 车站 活动 设施 机制 课堂 产业 环境 队伍 平台 资源 秩序 农田 河道
        博物馆 岗位 街区 赛事 体系`),
      modifier: words("住房 水利 交通 安全 卫生 教育 乡村 城市 文化 生态 养老 公共 就业 旅游"),
      flavour: `“{clause}。”{place}居民{person}说。|记者从{place}获悉，{clause}。|{person}表示，{clause}，{predicate}。|
今年以来，{place}累计投入{money}，{predicate}。`,
    },
    life: {
      actor: words("旅人 邻居 母亲 画家 老人 孩子 船夫 先生 朋友 少年"),
      topicNoun:
        words(`院子 书信 窗户 河流 旅途 清晨 厨房 村庄 山路 声音 歌谣 黄昏 岛屿 田野 小船 树林 灯火 街巷 梦境 影子 屋檐
        茶馆 炊烟 月色 记忆 篱笆 渡口`),
      modifier: words("夏日 冬天 故乡 童年 江南 海边 深夜 山间 秋天 往日 远方"),
      flavour:
        "{person}问道：“{clause}吗？”|那是{thing}，也是{thing}。|{actor}想起了{thing}，{clause}……|《{noun}》里说，{clause}。",
    },
  },
};
