package app

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/store"
	"namesake/store/memory"
)

func TestEveryDeskFollowsTheRulesPutToUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, shared := caller.With(t.Context(), caller.Caller{User: "ana"}), memory.Store()
		here, there := deskOn(shared), deskOn(shared)
		uses := func(d *Desk, name string) {
			t.Helper()
			if text, err := d.RuleSet(ctx, check.Options{}); err != nil || !strings.HasPrefix(text, `name = "`+name+`"`) {
				t.Fatalf("want the %s rules, got %.30q, %v", name, text, err)
			}
		}
		uses(there, "evidence")
		for _, name := range []string{"classic", "evidence"} {
			if err := here.UseRules(ctx, name); err != nil {
				t.Fatal(err)
			}
			if err := here.UseRules(ctx, "name = 3"); err == nil {
				t.Fatal("a broken rule set was put to use")
			}
			uses(here, name)
			time.Sleep(store.SettingsLag)
			uses(there, name)
		}
		page, err := audit.Read(ctx, shared, audit.Query{Actions: []audit.Action{audit.Rules}})
		events := page.Events
		if err != nil || len(events) != 2 || events[1].User != "ana" || !strings.Contains(events[1].Detail, "classic") {
			t.Errorf("the audit trail holds %+v, %v", page.Events, err)
		}
	})
}
