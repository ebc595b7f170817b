from django import forms
from django.utils.translation import gettext_lazy as _

from league.files import MAX_BYTES, FileTooLarge
from league.files.limits import check_bytes


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        help_text=_("A spreadsheet (xlsx, xls or ods), CSV or plain text."),
        required=False,
        allow_empty_file=True,
    )
    text = forms.CharField(
        label=_("Or paste it here"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "wrap": "off"}),
    )

    content = second_content = b""

    def clean(self) -> None:
        if self.cleaned_data.get("file") is not None:
            # One byte too many is enough to refuse it.
            self.content = self.cleaned_data["file"].read(MAX_BYTES + 1)
        elif self.cleaned_data.get("text", "").strip():
            self.content = self.cleaned_data["text"].encode(errors="replace")
        elif not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste the list."))
        try:
            check_bytes(len(self.content))
        except FileTooLarge as error:
            raise forms.ValidationError(str(error)) from None


class FixturesSourceForm(SourceForm):
    games = forms.FileField(
        label=_("Line-ups, if you have them"),
        help_text=_(
            "A second file, with a row for each game: "
            "date, home, away, game, home players, away players, winner."
        ),
        required=False,
    )

    def clean_games(self) -> None:
        if games := self.cleaned_data["games"]:
            self.second_content = games.read(MAX_BYTES + 1)
            try:
                check_bytes(len(self.second_content))
            except FileTooLarge as error:
                raise forms.ValidationError(str(error)) from None
