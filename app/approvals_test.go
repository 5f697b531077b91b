package app_test

import (
	"os/user"
	"testing"
	"testing/synctest"

	"namesake/app/logs/caller"
	"namesake/app/testing/desktest"
)

func TestAnAccountIsAUserUntilItHasBeenAbsentForAMonth(t *testing.T) {
	system := caller.SystemUser
	t.Cleanup(func() { caller.SystemUser = system })
	become := func(account string) {
		caller.SystemUser = func() (*user.User, error) { return &user.User{Username: account}, nil }
	}
	synctest.Test(t, func(t *testing.T) { desktest.AnAbsentUserStopsCounting(desktest.InMemory(t), become) })
}

func TestOnlyRulesOnTrialAreTakenBackAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { desktest.OnlyRulesOnTrialAreTakenBackAlone(desktest.InMemory(t)) })
}
