package caller

import (
	"errors"
	"os/user"
	"testing"

	"namesake/app/settings"
)

// signIn puts an account, or a failure to find one, in place of the system's, and gives it settings of its own.
func signIn(t *testing.T, account *user.User, err error) {
	folder := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, folder)
	}
	system := SystemUser
	t.Cleanup(func() { SystemUser = system })
	SystemUser = func() (*user.User, error) { return account, err }
}

func TestTheDefaultIsTheSystemsUserAtTheirSavedBank(t *testing.T) {
	signIn(t, &user.User{Username: "olga"}, nil)
	if err := settings.Update(func(saved *settings.Settings) { saved.Bank, saved.Branch = "First", "Main" }); err != nil {
		t.Fatal(err)
	}
	want := Caller{User: "olga", Bank: "First", Branch: "Main"}
	if got, err := From(t.Context()); err != nil || got != want {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestOnlyANamedCallerNeedsNoAccount(t *testing.T) {
	noAccount := errors.New("no account")
	signIn(t, nil, noAccount)
	if got, err := From(With(t.Context(), Product)); err != nil || got != Product {
		t.Errorf("a named caller is %v, with %v", got, err)
	}
	if _, err := From(t.Context()); !errors.Is(err, noAccount) {
		t.Errorf("an unnamed caller gave %v", err)
	}
}
