package locale

import (
	"os"
	"testing"
)

func TestEnglishIsNamedOnlyWhereTheLocaleNamesNoLanguage(t *testing.T) {
	for _, c := range []struct{ all, lang, language, want string }{
		{lang: "C.UTF-8", want: "en"},
		{all: "C.UTF-8", lang: "de_DE.UTF-8", want: "en"},
		{all: "de_DE.UTF-8", lang: "C.UTF-8"},
		{lang: "C.UTF-8", language: "fr", want: "fr"},
		{lang: "C"},
		{},
	} {
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", c.lang)
		t.Setenv("LANGUAGE", c.language)
		setLanguage()
		if got := os.Getenv("LANGUAGE"); got != c.want {
			t.Errorf("with %+v, LANGUAGE is %q", c, got)
		}
	}
}
