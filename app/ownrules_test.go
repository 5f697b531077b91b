package app

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/store/memory"
)

func TestEveryDeskFollowsTheRulesPutToUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, shared := caller.With(t.Context(), caller.Caller{User: "ana"}), memory.Store()
		here, there := &desk{store: shared}, &desk{store: shared}
		uses := func(d *desk, name string) {
			t.Helper()
			if text, err := d.RuleSet(ctx, CheckOptions{}); err != nil || !strings.HasPrefix(text, `name = "`+name+`"`) {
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
			time.Sleep(valueTrusted)
			uses(there, name)
		}
		page, err := audit.Read(ctx, shared, audit.Query{Actions: []audit.Action{audit.Rules}})
		if err != nil || len(page.Events) != 2 || page.Events[1].User != "ana" || !strings.Contains(page.Events[1].Detail, "classic") {
			t.Errorf("the audit trail holds %+v, %v", page.Events, err)
		}
	})
}
