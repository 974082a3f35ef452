"""The words for each status, language by language: the patterns that are read, and the words that are written."""

import re
from functools import lru_cache
from typing import NamedTuple

from flowboard.patterns import one_of
from flowboard.words.states import State


class Wording(NamedTuple):
    """What is written for each column, and as the label of a Status line, where the file has no word of its own."""

    todo: str
    doing: str
    done: str
    label: str = "Status"
    todo_icon: str = "⬜"


class OtherWording(NamedTuple):
    """What is written for work that is set aside, and as the label of what a card needs."""

    deferred: str
    cancelled: str
    needs: str = "Depends on"


class StatusWords(NamedTuple):
    """One language. Each state has a pattern. Its own `letters` tell it from one that has the same words.

    `prose` matches its commonest words or its script, and tells the language of a file that has no status.
    """

    written: Wording
    also_written: OtherWording
    prose: str
    todo: str
    doing: str
    done: str
    parked: str = ""
    blocked: str = ""
    planned: str = ""
    letters: str = ""


_PREPARATION = r"(?:plan(?:s|ning)?|research|context|discussion|design|spec)"

ENGLISH = StatusWords(
    written=Wording("Planned", "In progress", "Done"),
    also_written=OtherWording("Deferred", "Cancelled"),
    prose="the|and|of|to|for|with|is|add",
    todo=r"not[ _-](?:yet )?(?:started|begun|planned|done|completed?|implemented)(?: yet)?"
    r"|not (?:yet|verified|finished|shipped)"
    r"|pending|to[ -]?do|tbd|future|queued|upcoming|next(?: up)?|unblocked|open|draft"
    r"|incomplete|un(?:started|released)|(?:in )?planning|research(?:ing|ed)|discuss(?:ing|ed)",
    doing=r"in[ _-]?(?:progress|review|development|flight|verification|testing|uat)|wip|doing|executing|underway"
    r"|moved to (?:qa|review|testing|staging|uat)|in qa|under (?:review|way|development)"
    r"|on track|building|active|started|ongoing|current|verifying|testing|human[ _]needed"
    r"|gaps?[ _](?:closure(?: (?:planned|needed|required|pending|in progress))?|found)"
    r"|(?:needs?|awaiting|pending|ready for) (?:human \w+|review|uat|verification|testing|sign-?off)"
    r"|human (?:verification|uat|review)(?: pending)?|(?:verification|uat|review) pending"
    r"|(?:partial(?:ly)?|partly|mostly|nearly|almost)(?: (?:completed?|done|implemented))?",
    done=r"(?:(?:all(?: \d+)?(?: plans)?|100%|fully|phase|code|execution|implementation) )?"
    r"(?:completed?|done|shipped|executed|finished|verified|implemented|merged|delivered|released|closed|passed"
    r"|live)(?:(?:,| &| and| \+) (?:verified|tested|merged|shipped|deployed|archived))?(?: successfully)?",
    parked=r"deferred(?! from)|cancell?ed|backlog|dropped|skipped|abandoned|superseded|postponed|de-?scoped"
    r"|removed|obsolete|parked|punted|shelved|retired|won'?t do|out of scope|wontfix"
    r"|moved to(?= (?:the |a )?(?:backlog|icebox|v?\d|milestone|next|future|later))",
    blocked=r"blocked|on hold|paused|stalled",
    planned=rf"planned|{_PREPARATION} "
    r"(?:completed?|done|ready|written|gathered|captured|created|drafted|approved|finished|verified)"
    r"|ready(?! for (?:review|uat|verif|test))(?: (?:to|for) (?:plan|execut|start|build|go|begin|implement)\w*)?",
)
LANGUAGES = (
    ENGLISH,
    StatusWords(  # Spanish
        written=Wording("Pendiente", "En progreso", "Completado", "Estado"),
        also_written=OtherWording("Aplazado", "Cancelado", "Depende de"),
        prose="el|los|las|del|y|con|una|para|por",
        todo="pendiente|planificad[oa]|planead[oa]|por hacer|no iniciad[oa]s?|sin empezar",
        doing=r"en progreso|en curso|en desarrollo|parcial|parcialmente \w+|\w+ parcialmente",
        done="complet[oa]|(?:completad|concluid|implementad)[oa]s?|hech[oa]|terminad[oa]|finalizad[oa]",
        parked="aplazad[oa]|pospuest[oa]|cancelad[oa]|descartad[oa]",
    ),
    StatusWords(  # Portuguese
        written=Wording("Pendente", "Em andamento", "Concluído"),
        also_written=OtherWording("Adiado", "Cancelado", "Depende de"),
        prose="os|da|dos|das|com|uma|não|em|para|por",
        todo="pendente|planead[oa]|planejad[oa]|a fazer|não iniciad[oa]s?",
        doing=r"em andamento|em progresso|em desenvolvimento|parcial|parcialmente \w+|\w+ parcialmente",
        done="complet[oa]|(?:conclu[ií]d|implementad)[oa]s?|feit[oa]|terminad[oa]|finalizad[oa]|entregue",
        parked="adiad[oa]|cancelad[oa]|descartad[oa]",
    ),
    StatusWords(  # French
        written=Wording("À faire", "En cours", "Terminé", "Statut"),
        also_written=OtherWording("Reporté", "Annulé", "Dépend de"),
        prose="le|les|des|du|et|pour|avec|une|dans",
        todo="à faire|prévue?|planifiée?|(?:non|pas) (?:commencé|démarré)e?s?",
        doing=r"en cours|partiellement \w+",
        done="(?:complété|achevé|réalisé|terminé)e?s?|fait|livrée?",
        parked="reportée?|annulée?",
    ),
    StatusWords(  # German
        written=Wording("Geplant", "In Arbeit", "Erledigt"),
        also_written=OtherWording("Zurückgestellt", "Verworfen", "Abhängig von"),
        prose="der|die|das|und|für|mit|von|eine?|zu",
        todo="geplant|offen|nicht begonnen",
        doing=r"in arbeit|in bearbeitung|teilweise \w+",
        done="abgeschlossen|fertig|erledigt|umgesetzt",
        parked="zurückgestellt|verworfen",
    ),
    StatusWords(  # Italian
        written=Wording("Da fare", "In corso", "Completato", "Stato"),
        also_written=OtherWording("Rinviato", "Annullato", "Dipende da"),
        prose="il|gli|di|della|dei|che|nel|per|con",
        todo="da fare|pianificat[oa]|non iniziat[oa]",
        doing="in corso",
        done="fatto|completat[oa]",
        parked="rinviat[oa]|annullat[oa]",
    ),
    StatusWords(  # Russian
        written=Wording("Запланировано", "В работе", "Готово", "Статус"),
        also_written=OtherWording("Отложено", "Отменено", "Зависит от"),
        prose="[а-яё]+",
        todo="запланирован[оа]?|в планах|не начат[оаы]?",
        doing="в работе|в процессе|в разработке|частично",
        done="заверш[её]н[ао]?|завершены|готово?|сделано|выполнен[оа]?|реализовано",
        parked="отложено|отменено",
    ),
    StatusWords(  # Ukrainian
        written=Wording("Заплановано", "В роботі", "Виконано", "Статус"),
        also_written=OtherWording("Відкладено", "Скасовано", "Залежить від"),
        prose="[а-яіїєґ]+",
        todo="заплановано",
        doing="в роботі",
        done="реалізовано|виконано|готово",
        parked="відкладено|скасовано",
        letters="[іїє]",
    ),
    StatusWords(  # Chinese
        written=Wording("计划中", "进行中", "已完成", "状态"),
        also_written=OtherWording("已推迟", "已取消", "依赖"),
        prose="[一-鿿]+",
        todo="未开始|未完成|计划中|规划中|待办|待开始|[規計]劃中|待辦",
        doing="进行中|开发中|部分完成",
        done="已完成|完成|已发布|已实现|已?通过",
        parked="已取消|已推迟",
    ),
    StatusWords(  # Japanese
        written=Wording("未着手", "進行中", "完了", "状態"),
        also_written=OtherWording("延期", "中止", "依存"),
        prose="[ぁ-ヿ一-鿿]+",
        todo="未着手|未完成|予定|計画中",
        doing="進行中|開発中|対応中",
        done="完了|完成|(?:実装|対応|リリース)済み?",
        parked="延期|中止",
        letters="[ぁ-ヿ]",
    ),
    StatusWords(  # Korean
        written=Wording("예정", "진행 중", "완료", "상태"),
        also_written=OtherWording("보류", "취소됨", "의존성"),
        prose="[가-힣]+",
        todo="예정|대기",
        doing="진행 ?중",
        done="완료",
        parked="보류|취소됨",
    ),
    StatusWords(  # Arabic
        written=Wording("مخطط", "قيد التنفيذ", "مكتمل"),
        also_written=OtherWording("مؤجل", "ملغى"),
        prose="[ء-ي]+",
        todo="مخطط",
        doing="قيد التنفيذ",
        done="مكتملة?",
        parked="مؤجل|ملغى",
    ),
    StatusWords(  # Polish
        written=Wording("Do zrobienia", "W trakcie", "Zrobione"),
        also_written=OtherWording("Odłożone", "Anulowane"),
        prose="się|dla|oraz|jest|nie|[a-z]*[łżźśćńę][a-z]*",
        todo="planowan[eya]|do zrobienia",
        doing="w trakcie|w toku",
        done="zrobione|(?:u|za)kończon[eya]",
        parked="odłożone|anulowane",
    ),
    StatusWords(  # Dutch
        written=Wording("Gepland", "Bezig", "Voltooid"),
        also_written=OtherWording("Uitgesteld", "Geannuleerd"),
        prose="het|een|van|voor|met|naar",
        todo="gepland",
        doing="bezig",
        done="voltooid|afgerond",
        parked="uitgesteld|geannuleerd",
    ),
    StatusWords(  # Turkish
        written=Wording("Planlandı", "Devam ediyor", "Tamamlandı"),
        also_written=OtherWording("Ertelendi", "Vazgeçildi"),
        prose="ve|için|ile|bir|[a-z]*[ğş][a-z]*",
        todo="planlandı",
        doing="devam ediyor",
        done="tamamlandı",
        parked="ertelendi|vazgeçildi",
    ),
    StatusWords(  # Indonesian
        written=Wording("Belum dimulai", "Sedang berjalan", "Selesai"),
        also_written=OtherWording("Ditunda", "Dibatalkan"),
        prose="dan|yang|untuk|dengan|dari",
        todo="belum dimulai",
        doing="sedang (?:berjalan|dikerjakan)",
        done="selesai",
        parked="ditunda|dibatalkan",
    ),
    StatusWords(  # Vietnamese
        written=Wording("Chưa bắt đầu", "Đang thực hiện", "Hoàn thành"),
        also_written=OtherWording("Tạm hoãn", "Đã hủy"),
        prose="và|của|cho|các|với|được",
        todo="chưa bắt đầu",
        doing="đang (?:làm|thực hiện|phát triển)",
        done="(?:đã )?hoàn thành",
        parked="tạm hoãn|đã hủy",
    ),
)

# The first state that matches wins, so the phrases that only look finished come before the finished ones.
_ORDER: tuple[State, ...] = ("parked", "blocked", "planned", "doing", "todo", "done")
PHRASES = {state: one_of(*(getattr(language, state) for language in LANGUAGES)) for state in _ORDER}


@lru_cache(maxsize=1024)
def languages_of(status: str) -> tuple[StatusWords, ...]:
    """The languages in which these words are a status."""
    if _has(ENGLISH, status):
        return (ENGLISH,)  # Nearly all are, and the other patterns then need not be compiled.
    return tuple(language for language in LANGUAGES if _has(language, status))


def _has(language: StatusWords, status: str) -> bool:
    pattern = one_of(*(getattr(language, state) for state in _ORDER))
    return bool(re.fullmatch(pattern, " ".join(status.split()), re.IGNORECASE))
