"""Routes the pages and the monitoring endpoints, and mounts the API under /api/v1."""

from django.urls import include, path

from api import problems
from api.pages import (
    audit,
    cage,
    docs,
    first_manager,
    floor,
    hands,
    home,
    imports,
    jackpots,
    journal,
    language,
    log,
    reports,
    rule_book,
    setup,
    shift,
    tablet,
    tablets,
)
from api.server import monitoring

urlpatterns = [
    path("api/v1/", include("api.v1.urls")),
    path("", home.home, name="home"),
    path("sign-out", home.sign_out, name="sign-out"),
    path("setup", setup.room),
    path("setup/games", setup.games),
    path("setup/tables", setup.tables),
    path("setup/staff", setup.staff),
    path("setup/jackpots", jackpots.setup),
    path("setup/import", imports.page, name="import"),
    path("setup/<str:code>", first_manager.first_manager),
    path("hands/<int:id>", audit.hand, name="hand"),
    path("hands/<int:id>/report.pdf", audit.hand_pdf, name="report"),
    path("audit", audit.queue, name="audit"),
    path("audit/<int:id>", audit.exception, name="exception"),
    path("reports", reports.overview, name="reports"),
    path("reports/period", reports.period, name="period"),
    path("reports/jobs/<int:id>", reports.job, name="job"),
    path("counts", cage.counts, name="counts"),
    path("owed", cage.owed),
    path("ledger", cage.ledger),
    path("jackpots", jackpots.overview, name="jackpots"),
    path("jackpots/<int:id>", jackpots.packet, name="jackpot"),
    path("jackpots/tables/<int:id>", jackpots.enter, name="enter-jackpot"),
    path("journal", journal.entries, name="journal"),
    path("language", language.switch, name="language"),
    path("floor", floor.console, name="floor"),
    path("calls", floor.calls),
    path("floor/hands", hands.search, name="hands"),
    path("floor/log", log.search, name="log"),
    path("floor/rules", rule_book.rule_book, name="rules"),
    path("seating", shift.seating),
    path("seating/<int:id>", shift.table),
    path("board", shift.public_board),
    path("players", shift.known_players),
    path("rotation", shift.rotation),
    path("rotation/strings", shift.strings),
    path("slips", shift.slips),
    path("es.json", language.spanish_catalog),
    path("tablets", tablets.overview, name="tablets"),
    path("tablets/codes/<int:id>", tablets.enrollment, name="enrollment"),
    path("tablet", tablet.page, name="tablet"),
    path("tablet/manifest.json", tablet.manifest),
    path("tablet/service-worker.js", tablet.service_worker),
    path("healthz", monitoring.healthz),
    path("readyz", monitoring.readyz),
    path("metrics", monitoring.metrics),
    path("api/schema", docs.schema, name="schema"),
    path("api/docs", docs.docs, name="docs"),
]

handler400 = problems.bad_request
handler403 = problems.forbidden
handler404 = problems.not_found
handler500 = problems.server_error
