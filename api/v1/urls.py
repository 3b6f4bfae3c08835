from django.urls import path

from api.v1 import games, hands, staff, tables, tablet, tablets

urlpatterns = [
    path("tables", tables.Tables.as_view()),
    path("tables/<int:id>", tables.OneTable.as_view()),
    path("tables/<int:id>/commands", tables.Commands.as_view()),
    path("tables/<int:id>/events", tables.Events.as_view()),
    path("hands", hands.Hands.as_view()),
    path("hands/<int:id>", hands.OneHand.as_view()),
    path("hands/<int:id>/record", hands.HandRecord.as_view()),
    path("hands/<int:id>/audit", hands.HandAudit.as_view()),
    path("hands/<int:id>/report.pdf", hands.HandReport.as_view()),
    path("games", games.Games.as_view()),
    path("me", staff.Me.as_view()),
    path("staff", staff.Staff.as_view()),
    path("staff/<int:id>", staff.OnePerson.as_view()),
    path("tokens", staff.Tokens.as_view()),
    path("tokens/<int:id>", staff.OneToken.as_view()),
    path("enrolments", tablets.Enrolments.as_view()),
    path("tablets", tablets.Tablets.as_view()),
    path("tablets/<int:id>", tablets.OneTablet.as_view()),
    path("tablet", tablet.State.as_view()),
    path("tablet/enrol", tablet.Enrol.as_view()),
    path("tablet/sign-in", tablet.SignIn.as_view()),
    path("tablet/taps", tablet.Taps.as_view()),
]
