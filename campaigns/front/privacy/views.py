from functools import partial

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.front.privacy.deleting import delete_account
from campaigns.front.privacy.deletion_plan import deletion_plan
from campaigns.front.privacy.downloading import write_data
from campaigns.front.privacy.forms import DeleteAccountForm
from posses.core.submitting import Values, submit
from trailboss.accounts.access import user_of
from trailboss.web.downloads import large_download
from trailboss.web.idempotency import Done


@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    return large_download(
        partial(write_data, user), "application/zip", f"trailboss {user.username}", ".zip"
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    plan = deletion_plan(user)
    form = DeleteAccountForm(request, plan)

    def leave(values: Values) -> Done:
        delete_account(user, form.successors, values["was"] or None)
        logout(request)
        return Done("Your account is deleted. Happy trails.", reverse("home"))

    return submit(
        request,
        None,
        form,
        leave,
        home=reverse("account"),
        # No idempotency key: it would belong to the account, which can go only once anyway.
        draft=True,
        template="campaigns/front/privacy/delete.html",
        title="Delete your account",
        verb="Delete it for good",
        plan=plan,
    )
