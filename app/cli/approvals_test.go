package cli

import (
	"encoding/json"
	"os/user"
	"testing"

	"namesake/app/logs/caller"
)

func TestRulesWaitForASecondAccountAndArePutBack(t *testing.T) {
	system := caller.SystemUser
	t.Cleanup(func() { caller.SystemUser = system })
	become := func(account string) {
		caller.SystemUser = func() (*user.User, error) { return &user.User{Username: account}, nil }
	}
	become("loader")
	withCustomers(t)
	become("tom")
	run(t, "rules", "use", "classic").exits(exitDone)
	run(t, "rules", "undo").exits(exitDone).prints("now uses the evidence rules")
	become("sam")
	run(t, "approvals").exits(exitDone).warns("Nothing waits")

	become("tom")
	run(t, "rules", "use", "classic").exits(exitWaiting).prints("Nothing has changed yet", "namesake approve ")
	var waiting struct {
		ID string `json:"approval_id"`
	}
	asJSON := run(t, "rules", "use", "classic", "--json").exits(exitWaiting).prints(`"state":"waiting"`)
	if err := json.Unmarshal([]byte(asJSON.stdout), &waiting); err != nil {
		t.Fatal(err)
	}
	run(t, "approve", waiting.ID).exits(exitFailed).warns("someone else must approve")
	run(t, "rules", "show").prints(`name = "evidence"`)

	become("sam")
	run(t, "approvals").prints("Waits for you", "untested", "method: from evidence to", "To see them all")
	run(t, "reject", waiting.ID).exits(exitFailed).warns("needs a note")
	run(t, "approve", waiting.ID).exits(exitDone).prints("Approved, so this was done")
	run(t, "rules", "show").prints(`name = "classic"`)
	run(t, "audit").prints("approved by sam")
	run(t, "rules", "undo", "--json").exits(exitDone).prints(`"rules":"evidence"`)
	run(t, "rules", "undo").exits(exitFailed).warns("no earlier rules")
}
