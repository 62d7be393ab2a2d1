from django.urls import path

from game.social.clubs import api as clubs
from game.social.friends import api as friends
from game.social.inbox import api as inbox

urlpatterns = [
    path("clubs", clubs.ClubsView.as_view()),
    path("clubs/<slug:slug>", clubs.ClubView.as_view()),
    path("clubs/<slug:slug>/members", clubs.MembersView.as_view()),
    path("clubs/<slug:slug>/join", clubs.JoinView.as_view()),
    path("clubs/<slug:slug>/leave", clubs.LeaveView.as_view()),
    path("clubs/<slug:slug>/invite", clubs.InviteView.as_view()),
    path("clubs/<slug:slug>/decline", clubs.DeclineView.as_view()),
    path("clubs/<slug:slug>/link", clubs.LinkView.as_view()),
    path("clubs/<slug:slug>/remove", clubs.RemoveView.as_view()),
    path("clubs/<slug:slug>/role", clubs.RoleView.as_view()),
    path("clubs/<slug:slug>/settings", clubs.SettingsView.as_view()),
    path("clubs/<slug:slug>/close", clubs.CloseView.as_view()),
    path("players", friends.SearchView.as_view()),
    path("players/<str:name>/follow", friends.FollowView.as_view()),
    path("players/<str:name>/unfollow", friends.UnfollowView.as_view()),
    path("players/<str:name>/block", friends.BlockView.as_view()),
    path("players/<str:name>/unblock", friends.UnblockView.as_view()),
    path("rooms/<slug:code>/invite", friends.RoomInvitationView.as_view()),
    path("following", friends.FollowingView.as_view()),
    path("followers", friends.FollowersView.as_view()),
    path("blocked", friends.BlockedView.as_view()),
    path("privacy", friends.PrivacyView.as_view()),
    path("inbox", inbox.InboxView.as_view()),
    path("inbox/read", inbox.ReadView.as_view()),
]
