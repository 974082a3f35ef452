"""The words that headings are made of: units of work, horizons in time, and what sections are called."""

from __future__ import annotations

from flowboard.patterns import one_of
from flowboard.words.languages import PHASE

# A unit of the first kind is a card even inside one of the second: "Phase 2" under "Milestone 1".
STEPS = one_of(PHASE, "stage|etapa|[ée]tape|tappa|stufe|faza?|fáze|etap|фаза|етап|стадия|tahap|giai đoạn|aşama|المرحلة")
RELEASES = one_of("version|versi[oó]n|versão|versione|release|ver\\.?|версия|версія|版本|バージョン|버전")
UNITS = one_of(
    STEPS,
    RELEASES,
    "milestone|hito|marco|jalon|meilenstein|веха|里程碑|マイルストーン|마일스톤",
    "step|paso|passo|schritt|шаг|ステップ|sprint|спринт|iteration|epic|wave|tier|chapter|cap[ií]tulo|horizon|slice",
    "week|semana|semaine|woche|неделя|month|mes|mês|mois|monat|месяц|day|d[ií]a|jour|year|quarter",
)
# Written after their number: 第一阶段, 2단계.
UNITS_AFTER = one_of("阶段|階段|段階|期|步|周|週|단계|주차|этап")
# Numbered, but never a piece of work.
NOT_UNITS = one_of(
    "option|table|figure|appendix|annex|example|question|risk|rule|principle|scenario|case|note|top|section|decision"
)
MONTHS = one_of(
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?",
    "nov(?:ember)?|dec(?:ember)?",
)

# Where the work stands in time. As a status it is weaker than a box.
NOW = one_of(
    "now|current(?:ly| (?:phase|stage|focus|sprint|milestone))?",
    "a[ck]?tual|aktuell|ahora|agora|maintenant|сейчас|текущ\\w+|当前|現在地?|현재|we are here",
)
LATER = one_of(
    "later|soon|up next|coming(?: (?:up|soon|next))?|proposed|tentative|someday|eventually|remaining|beyond",
    "futur[oa]?s?|pr[oó]xim[oa]s?|siguientes?|depois|despu[eé]s|à venir|später|потом|далее|дальше|позже|будущее",
    "未来|后续|下一步|今後|将来|향후|다음",
)
HORIZONS = one_of(
    r"(?:short|near|mid|medium|long|far)(?:er)?[ -]?(?:term|range)|immediate",
    r"(?:corto|medio|mediano|largo) plazo|(?:curto|médio|longo) prazo|(?:court|moyen|long) terme",
    r"(?:kurz|mittel|lang)fristig\w*|(?:кратко|средне|долго)срочн\w+|[近短中长長远]期|[단중장]기",
)
# A status in a Status line, but in a title as likely its subject: "Phase 4: Testing".
SUBJECTS = one_of(
    r"testing|building|verifying|executing|(?:in )?planning|research\w*|discuss\w+|open|draft|ready\b.*|closed|passed",
    "removed|incomplete|in testing|verification .*|human .*|gap.*",
)
# A status in brackets or after a title, but not as the title itself: "Phase 5: Live".
SHORT_TITLES = one_of("live|active|merged|ongoing|backlog|partial")

SET_ASIDE = one_of(
    r"\bideas?\b|\bnon[ -]?goals?|\bnot (?:planned|doing|building|be built|in (?:scope|focus)|on the roadmap|goals?)",
    r"out[ -]of[ -]scope|icebox|\bcancell?ed\b|\babandoned\b|\bwill not\b|\bno plans?\b|\bnot (?:going|planning) to\b",
    r"wish ?list|parking(?: lot|$)|\bmaybe\b|under consideration",
    r"won['’]?t|\bdeferred\b|\brejected\b|\bparked\b|ideias|идеи",
    "非目标|暂不|不做|fuera de alcance|fora d[eo] escopo|hors périmètre|\\bidées\\b|\\bideen\\b|アイデア|아이디어",
)
CRITERIA = one_of(
    r"criteri|critère|crit[eé]rio|kriteri|критери|\bdone when|\bdone means|definition of done|\bdod\b|acceptance",
    r"^\W*(?:validation|verification|expected \w+)\W*$",
    r"\bexit\b|\bgates?\b|success (?:metric|measure)|complete when|验收|完成标准|完了条件|완료 ?(?:기준|조건)",
)
LEGEND = one_of(
    r"\blegend|légende|leyenda|легенда|обозначения|图例|凡例|범례|^\W*(?:status )?key\W*$",
    "status (?:key|icons|definitions|meanings)",
)
CONTENTS = one_of(r"^\W*(?:table of contents|contents|toc|índice|sommaire|оглавление|содержание|目录|目次|목차)\W*$")
