package faults

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/retention"
	"namesake/app/onfile/watchlists"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/watchlist"
	st "namesake/store/storetest"
)

// worked is a service on which every kind of change is made at once.
type worked struct {
	site
	desk    *app.Desk
	theCase dossier.Subject
	// loaded holds the records whose load was acknowledged, each of which was then to be deleted.
	loaded []record.Ref
	events []audit.Event
}

var disputed = record.Ref{Source: "bank", ID: "R2"}

// kinds each make their nth change.
var kinds = []func(w *worked, n int) error{
	func(w *worked, _ int) error {
		_, err := w.desk.Refer(w.Context(), w.theCase.ID, "Look again.")
		if err != nil {
			return err
		}
		page, err := w.desk.Queue(w.Context(), queue.Query{})
		if err != nil {
			return err
		}
		c := page.Cases[0]
		_, err = w.desk.ChangeCase(w.Context(), queue.Change{Case: c.ID, Version: c.Version, Action: queue.Take})
		return err
	},
	func(w *worked, _ int) error {
		file, err := w.desk.Dossier(w.Context(), dossier.Subject{Record: disputed})
		if err != nil {
			return err
		}
		// A kill may have left the last dispute open, and a record has one at a time.
		if last := len(file.Decisions) - 1; last >= 0 && file.Decisions[last].State != decision.Undone {
			_, err = w.desk.Undo(w.Context(), file.Decisions[last].ID)
			return err
		}
		made, err := w.desk.Decide(w.Context(), file.Request(answer.RuledDisputed, "", disputed))
		if err != nil {
			return err
		}
		_, err = w.desk.Undo(w.Context(), made.ID)
		return err
	},
	func(w *worked, _ int) error {
		grant := access.Grant{Caller: caller.Caller{User: "mo"}, Role: access.Monitor}
		issued, err := w.desk.IssueToken(w.Context(), grant)
		if err != nil {
			return err
		}
		return w.desk.RevokeToken(w.Context(), issued.ID)
	},
	func(w *worked, n int) error {
		return w.desk.UseRules(w.Context(), []string{"classic", "evidence"}[n%2])
	},
	func(w *worked, n int) error {
		name, entry := fmt.Sprint("List ", n), watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ivo Brandt"}}}
		list := watchlists.Edition{Name: name, Date: "2021-07-23", Entries: []watchlist.Entry{entry}}
		if err := w.desk.PutWatchlists(w.Context(), []watchlists.Edition{list}); err != nil {
			return err
		}
		return w.desk.RemoveWatchlist(w.Context(), name)
	},
	func(w *worked, n int) error {
		_, err := w.desk.Tidy(w.Context(), retention.Options{Years: 10 + n%80})
		return err
	},
	func(w *worked, n int) error {
		r := st.Person(n, n)
		if _, err := w.desk.Put(w.Context(), []record.Record{r}); err != nil {
			return err
		}
		w.loaded = append(w.loaded, r.Ref())
		_, err := w.desk.Delete(w.Context(), []record.Ref{r.Ref()})
		return err
	},
}

func TestAKilledServiceLeavesNoChangeWithoutItsEvent(t *testing.T) { killAmidChanges(newSite(t)) }

func killAmidChanges(s site) {
	s.run("load", "bank.csv")
	// In the account's own name, the token makes no second user, and so rules need no approval.
	account := st.Must(caller.SystemUser())(s).Username
	token := strings.TrimSpace(s.run("token", "add", "--role", "operator", "--bank", "bank", account).stdout)
	w, k := &worked{site: s, theCase: dossier.Subject{ID: s.run(bob...).findsBob()}}, newKiller()
	k.expected = time.Second / 4
	service, desk := s.serve(token)
	for round := range *kills {
		w.desk = desk
		var clients sync.WaitGroup
		for _, change := range kinds {
			// One of each goes first, so that a service that refuses them is not taken for a killed one.
			st.OK(s, change(w, round*100_000))
		}
		for _, change := range kinds {
			clients.Go(func() {
				for n := round*100_000 + 1; change(w, n) == nil; {
					n++
				}
			})
		}
		st.Equal(s, "the service was running", k.kill(service), true)
		clients.Wait()
		service, desk = s.serve(token)
		w.desk = desk
		w.checkTrail()
	}
	k.kill(service)
	s.Logf("the trail has %d events", len(w.events))
}

// details returns those of an action's events that start in some way, newest first, without that start.
func (w *worked) details(action audit.Action, start string) (rest []string) {
	for _, event := range w.events {
		if after, found := strings.CutPrefix(event.Detail, start); found && event.Action == action {
			rest = append(rest, after)
		}
	}
	return rest
}

func (w *worked) readTrail() {
	w.events = nil
	for query := (audit.Query{Limit: 5000}); ; {
		page := st.Must(w.desk.AuditTrail(w.Context(), query))(w)
		w.events = append(w.events, page.Events...)
		if page.Next == "" {
			return
		}
		query.Before = page.Next
	}
}

// checkTrail holds the trail against the store, both ways.
func (w *worked) checkTrail() {
	ctx := w.Context()
	w.readTrail()
	history := st.Must(w.desk.Dossier(ctx, w.theCase))(w).Case.History
	st.Equal(w, "events of the case", len(w.details(audit.Case, "")), len(history))

	decisions := st.Must(w.desk.Dossier(ctx, dossier.Subject{Record: disputed}))(w).Decisions
	st.Equal(w, "events of decisions", len(w.details(audit.Decision, "The record")), len(decisions))
	undone := slices.DeleteFunc(decisions, func(d decision.Decision) bool { return d.State != decision.Undone })
	st.Equal(w, "events of undoing", len(w.details(audit.Decision, "Undone")), len(undone))

	tokens := len(w.details(audit.Token, "Issued")) - len(w.details(audit.Token, "Revoked"))
	st.Equal(w, "tokens by the trail", tokens, len(st.Must(w.desk.ListTokens(ctx))(w)))

	lists := len(w.details(audit.Load, "Loaded watchlist")) - len(w.details(audit.Delete, "Removed watchlist"))
	st.Equal(w, "watchlists by the trail", lists, len(st.Must(w.desk.Status(ctx))(w).Watchlists))

	name, _, _ := strings.Cut(w.details(audit.Rules, "Put the ")[0], " ")
	inUse := st.Must(w.desk.RuleSet(ctx, check.Options{}))(w)
	st.Equal(w, "the rules by the trail", inUse, st.Must(w.desk.RuleSet(ctx, check.Options{Rules: name}))(w))

	years := fmt.Sprint(st.Must(w.desk.Tidy(ctx, retention.Options{}))(w).Years, " years")
	st.Equal(w, "the period by the trail", w.details(audit.Retention, "Set the retention period to ")[0], years)
	w.checkDeletions()
}

func (w *worked) checkDeletions() {
	gone := st.Must(w.desk.Delete(w.Context(), w.loaded))(w)
	for _, ref := range w.loaded {
		// The trail spells a source as its first load did.
		name := record.Ref{Source: disputed.Source, ID: ref.ID}.String()
		i := slices.IndexFunc(w.events, func(e audit.Event) bool { return slices.Contains(e.Records, name) })
		switch isGone := slices.Contains(gone, ref); {
		case isGone && i < 0:
			w.Errorf("%s was deleted with no event", ref)
		case !isGone && i >= 0 && !w.events[i].Unfinished:
			w.Errorf("%s is on file, though the trail says that it was deleted", ref)
		}
	}
	w.loaded = nil
}

func TestAKilledBackupIsInTheTrail(t *testing.T) {
	s, k := newSite(t), newKiller()
	s.writeCrowd(*crowd)
	s.run("load", "bank.csv", "crowd.csv")
	k.pace(s, "backup", "first")
	for round, killed := 0, 0; killed < *kills; round++ {
		folder := fmt.Sprint("backup-", round, "-")
		killed += k.interrupt(s, "backup", folder)
		trail := s.run("audit", "--action", "backup", "--limit", "1", "--json").stdout
		audited := strings.Contains(trail, folder)
		if s.at(s.path(folder)).try("status").status == 0 {
			st.Equal(t, "a backup has its event", audited, true)
		} else if audited {
			st.Equal(t, "no backup is said to be finished", strings.Contains(trail, `"unfinished":true`), true)
		}
	}
}
