package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"namesake/app/casework/approval"
	"namesake/app/casework/attachment"
	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/lists/liststest"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/logs/retention"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/serve/access"
	"namesake/app/serve/signon"
	"namesake/app/serve/webhooks"
	"namesake/app/serve/webhooks/webhookstest"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

var errCrashed = errors.New("crashed")

// crashing is a back end that takes some writes and then no more.
type crashing struct {
	store.Backend
	writesLeft atomic.Int64
	// damaged makes Verify find an unreadable record, until a repair.
	damaged bool
	backups int
}

func (c *crashing) hasCrashed() bool { return c.writesLeft.Add(-1) < 0 }

func (c *crashing) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	if c.hasCrashed() {
		return store.Receipt{}, errCrashed
	}
	return c.Backend.Commit(ctx, batch)
}

func (c *crashing) Put(ctx context.Context, items []store.Item, overwrite bool) (int, error) {
	if c.hasCrashed() {
		return 0, errCrashed
	}
	return c.Backend.Put(ctx, items, overwrite)
}

func (c *crashing) Verify(_ context.Context, _ store.TermsOf, repair bool) (report store.Report, _ error) {
	if repair && c.hasCrashed() {
		return report, errCrashed
	}
	if c.damaged {
		report.Unreadable = 1
	}
	c.damaged = c.damaged && !repair
	return report, nil
}

func (c *crashing) Backup(string) error {
	if c.hasCrashed() {
		return errCrashed
	}
	c.backups++
	return nil
}

func (c *crashing) DiskBytes() (int64, error) { return 0, nil }

// scene is a store that has one of everything to change.
type scene struct {
	*testing.T
	ctx             context.Context
	desk            *Desk
	backend         *crashing
	theCase         queue.Case
	decision, token string
	unflagged       string
	webhook         string
	dispute         string
	proposal        string
}

var (
	ada = *recordtest.Record("source=B; record_id=1; name=Ada Quill; dob=1981-03-14; alert=fraud_alert")
	bo  = *recordtest.Record("source=B; record_id=2; name=Bo Reed; dob=1970-05-06")
	cy  = *recordtest.Record("source=B; record_id=3; name=Cy Holt; dob=1960-01-02")
)

func ownList(name string) []watchlists.Edition {
	entry := watchlist.Entry{ID: "1", Names: []watchlist.Name{{Text: "Ivo Brandt"}}}
	return []watchlists.Edition{{Name: name, Entries: []watchlist.Entry{entry}}}
}

func newScene(t *testing.T) *scene {
	backend := &crashing{Backend: memory.New()}
	backend.writesLeft.Store(1 << 30)
	ctx, d := caller.With(t.Context(), caller.Caller{User: "ines"}), deskOn(st.Open(t, backend))
	s := &scene{T: t, ctx: ctx, desk: d, backend: backend}
	st.Must(d.Put(ctx, []record.Record{ada, bo}))(t)
	applicants := []record.Applicant{{Identity: ada.Identity}, {Identity: cy.Identity}}
	answers := st.Must(d.Check(ctx, applicants, check.Options{}))(t)
	s.unflagged = answers[1].InquiryID
	matter := decision.Matter{Record: ada.Ref(), Records: []record.Ref{bo.Ref()}}
	s.decision = st.Must(d.Decide(ctx, decision.Request{Matter: matter, Ruling: answer.RuledDifferent}))(t).ID
	s.theCase = st.Must(d.Queue(ctx, queue.Query{}))(t).Cases[0]
	s.token = st.Must(d.IssueToken(ctx, access.Grant{Caller: caller.Caller{User: "mo"}, Role: access.Monitor}))(t).ID
	st.OK(t, d.PutWatchlists(ctx, ownList("Old")))
	st.OK(t, StoreOf(d).NoteLoss(ctx))
	return s
}

func (s *scene) attach() error {
	upload := attachment.Upload{Case: s.theCase.ID, Version: s.theCase.Version, Name: "id.txt", Contents: []byte("ID")}
	return only(s.desk.Attach(s.ctx, upload))
}

func (s *scene) addWebhook() error {
	added, err := s.desk.AddWebhook(s.ctx, webhooks.Registration{Bank: "B", URL: webhookstest.New(s).URL})
	s.webhook = added.ID
	return err
}

func (s *scene) propose() {
	tom := caller.Caller{User: "tom"}
	st.Must(s.desk.IssueToken(s.ctx, access.Grant{Caller: tom, Role: access.Operator}))(s)
	st.Equal(s, "it waits", errors.Is(s.desk.UseRules(caller.With(s.ctx, tom), "classic"), approval.ErrWaiting), true)
	s.proposal = st.Must(s.desk.Approvals(s.ctx, approval.Query{}))(s)[0].ID
}

func (s *scene) setSignOn() error {
	client := signon.Client{Issuer: "https://login.example", ClientID: "namesake"}
	return only(s.desk.SetSignOn(s.ctx, signon.Provider{Client: client}))
}

func (s *scene) mapGroup() error {
	return only(s.desk.MapGroup(s.ctx, signon.Group{Name: "watchers", Role: access.Monitor}))
}

func (s *scene) openDispute() error {
	opened, err := s.desk.OpenDispute(s.ctx, dispute.Request{Record: bo.Ref()})
	s.dispute = opened.ID
	return err
}

func (s *scene) deleteDisputed() error {
	return only(s.desk.ChangeDispute(s.ctx, dispute.Change{ID: s.dispute, Step: dispute.Delete}))
}

func (s *scene) useWording() error {
	builtIn := st.Must(s.desk.Wording(s.ctx, "notice", letter.English))(s)
	return s.desk.UseWording(s.ctx, "notice", letter.English, builtIn.Text+"Member FDIC")
}

// withURL loads a list from a publisher of its own.
func withURL(s *scene) *liststest.Publisher {
	publisher := liststest.NewPublisher(s)
	st.Must(s.desk.LoadWatchlistURL(s.ctx, refresh.URLRequest{URL: publisher.URL("SDN.CSV")}))(s)
	return publisher
}

func only[T any](_ T, err error) error { return err }

// change is something that a method of Desk does, and what the trail then says.
type change struct {
	says    string
	make    func(*scene) error
	prepare func(*scene)
}

var changes = map[string]change{
	"Check": {says: "Bo Reed (application)", make: func(s *scene) error {
		return only(s.desk.Check(s.ctx, []record.Applicant{{Identity: bo.Identity}}, check.Options{}))
	}},
	"CheckApplication": {says: "Bo Reed (application)", make: func(s *scene) error {
		return only(s.desk.CheckApplication(s.ctx, []record.Applicant{{Identity: bo.Identity}}, check.Options{}))
	}},
	"Check/late flag": {says: "Flagged (Cy Holt)", make: func(s *scene) error {
		in := st.Must(inquiry.Get(s.ctx, StoreOf(s.desk), s.unflagged))(s)
		late := queue.LateFlag{Case: in.ID, Inquiry: in, Flag: answer.Flag{Code: "velocity", Level: answer.High}}
		return queue.AddLateFlags(s.ctx, StoreOf(s.desk), []queue.LateFlag{late})
	}},
	"Refer": {says: "Referred (Cy Holt)", make: func(s *scene) error {
		return only(s.desk.Refer(s.ctx, s.unflagged, ""))
	}},
	"RecordOutcome": {says: "Declined (Cy Holt)", make: func(s *scene) error {
		return only(s.desk.RecordOutcome(s.ctx, s.unflagged, inquiry.Declined))
	}},
	"ReferCustomer": {says: "Referred (Bo Reed)", make: func(s *scene) error {
		return only(s.desk.ReferCustomer(s.ctx, bo.Ref(), ""))
	}},
	"ScreenCustomers": {
		says: "Alert raised (Ivo Brandt)",
		prepare: func(s *scene) {
			st.Put(s, StoreOf(s.desk), *recordtest.Record("source=B; record_id=4; name=Ivo Brandt"))
		},
		make: func(s *scene) error { return only(s.desk.ScreenCustomers(s.ctx)) },
	},
	"Attach": {says: "Attached id.txt (Ada Quill)", make: (*scene).attach},
	"Detach": {
		says: "Removed id.txt (Ada Quill)", prepare: func(s *scene) { st.OK(s, s.attach()) },
		make: func(s *scene) error {
			c := st.Must(queue.Get(s.ctx, StoreOf(s.desk), s.theCase.ID))(s)
			ref := attachment.Ref{Case: c.ID, ID: c.Attachments[0].ID}
			return only(s.desk.Detach(s.ctx, attachment.Removal{Ref: ref, Version: c.Version}))
		},
	},
	"ChangeCase": {says: "Taken (Ada Quill)", make: func(s *scene) error {
		take := queue.Change{Case: s.theCase.ID, Version: s.theCase.Version, Action: queue.Take}
		return only(s.desk.ChangeCase(s.ctx, take))
	}},
	"Decide": {says: "is Ada Quill (B/1)", make: func(s *scene) error {
		matter := decision.Matter{Inquiry: s.unflagged, Records: []record.Ref{ada.Ref()}}
		return only(s.desk.Decide(s.ctx, decision.Request{Matter: matter, Ruling: answer.RuledSame}))
	}},
	"Undo": {says: "Undone: Ada", make: func(s *scene) error {
		return only(s.desk.Undo(s.ctx, s.decision))
	}},
	"Queue": {
		says: "Reopened (Ada Quill)",
		prepare: func(s *scene) {
			st.Put(s, StoreOf(s.desk), record.Record{Source: bo.Source, ID: bo.ID, Identity: cy.Identity})
		},
		make: func(s *scene) error { return only(s.desk.Queue(s.ctx, queue.Query{})) },
	},
	"Put": {says: "1 from B", make: func(s *scene) error {
		return only(s.desk.Put(s.ctx, []record.Record{cy}))
	}},
	"PutRows": {says: "1 from B", make: func(s *scene) error {
		rows := onfile.RowsOf([]record.Record{cy})
		return only(s.desk.PutRows(s.ctx, onfile.PutRequest{Records: rows, PutOptions: onfile.PutOptions{Restore: true}}))
	}},
	"UndoLoad": {says: "Undid load", make: func(s *scene) error {
		id := st.Must(s.desk.Loads(s.ctx, loads.Query{}))(s)[0].ID
		return only(s.desk.UndoLoad(s.ctx, onfile.UndoRequest{Load: id}))
	}},
	"MoveSources": {says: "Renamed B to C", make: func(s *scene) error {
		return only(s.desk.MoveSources(s.ctx, onfile.MoveRequest{From: []string{"B"}, Into: "C"}))
	}},
	"RemoveSource": {says: "Removed the source B", make: func(s *scene) error {
		return only(s.desk.RemoveSource(s.ctx, "B"))
	}},
	"SetSource": {says: "settings of the source B", make: func(s *scene) error {
		return s.desk.SetSource(s.ctx, sources.Settings{Source: "B", StaleAfterDays: new(sources.Never)})
	}},
	"Delete": {says: "Deleted B/2", make: func(s *scene) error {
		return only(s.desk.Delete(s.ctx, []record.Ref{bo.Ref()}))
	}},
	"Verify": {
		says:    "Repaired the store, which had 1 unreadable record",
		prepare: func(s *scene) { s.backend.damaged = true },
		make:    func(s *scene) error { return only(s.desk.Verify(s.ctx, true)) },
	},
	"AcceptLoss": {says: "Accepted the store", make: func(s *scene) error {
		return s.desk.AcceptLoss(s.ctx)
	}},
	"Backup": {says: "Copied the store to monday", make: func(s *scene) error {
		return s.desk.Backup(s.ctx, "monday")
	}},
	"Tidy": {says: "period to 7 years", make: func(s *scene) error {
		return only(s.desk.Tidy(s.ctx, retention.Options{Years: 7}))
	}},
	"Protect": {says: "Placed the security freeze of Bo Reed", make: func(s *scene) error {
		request := protection.Request{Action: protection.Place, Kind: protection.Freeze, Record: bo.Ref()}
		return only(s.desk.Protect(s.ctx, request))
	}},
	"OpenDispute": {says: "(B/2) is disputed", make: (*scene).openDispute},
	"ChangeDispute": {
		says:    "B/2: The bank deleted the record",
		prepare: func(s *scene) { st.OK(s, s.openDispute()) },
		make:    (*scene).deleteDisputed,
	},
	"DisputeLetter": {
		says: "B/2: A letter was printed",
		prepare: func(s *scene) {
			st.OK(s, errors.Join(s.desk.SetAgency(s.ctx, letter.SampleAgency), s.openDispute(), s.deleteDisputed()))
		},
		make: func(s *scene) error { return only(s.desk.DisputeLetter(s.ctx, dispute.LetterRequest{ID: s.dispute})) },
	},
	"UseRules": {says: "classic rules", make: func(s *scene) error {
		return s.desk.UseRules(s.ctx, "classic")
	}},
	"PutRulesBack": {
		says:    "Put back the evidence rules",
		prepare: func(s *scene) { st.OK(s, s.desk.UseRules(s.ctx, "classic")) },
		make:    func(s *scene) error { return only(s.desk.PutRulesBack(s.ctx)) },
	},
	"Approve": {says: "approved by ines", prepare: (*scene).propose, make: func(s *scene) error {
		return only(s.desk.Approve(s.ctx, s.proposal, ""))
	}},
	"Reject": {says: "Rejected tom's proposal", prepare: (*scene).propose, make: func(s *scene) error {
		return only(s.desk.Reject(s.ctx, s.proposal, "Untested."))
	}},
	"UseScripts": {says: "scripts to use for minor", make: func(s *scene) error {
		return s.desk.UseScripts(s.ctx, `minor = {ask = "Ask for a guardian.", say = "Is a guardian with you?"}`)
	}},
	"SetAgency": {says: "Set the agency's details", make: func(s *scene) error {
		return s.desk.SetAgency(s.ctx, letter.SampleAgency)
	}},
	"UseWording": {says: "new wording to use for the letter notice", make: (*scene).useWording},
	"ResetWording": {
		says:    "built-in wording to use for the letter notice",
		prepare: func(s *scene) { st.OK(s, s.useWording()) },
		make:    func(s *scene) error { return s.desk.ResetWording(s.ctx, "notice", letter.English) },
	},
	"PutWatchlists": {says: "watchlist New", make: func(s *scene) error {
		return s.desk.PutWatchlists(s.ctx, ownList("New"))
	}},
	"RemoveWatchlist": {says: "Removed watchlist Old", make: func(s *scene) error {
		return s.desk.RemoveWatchlist(s.ctx, "Old")
	}},
	"LoadWatchlistURL": {says: "watchlist OFAC SDN", make: func(s *scene) error {
		request := refresh.URLRequest{URL: liststest.NewPublisher(s).URL("SDN.CSV")}
		return only(s.desk.LoadWatchlistURL(s.ctx, request))
	}},
	"RefreshWatchlists": {
		says:    "old edition of watchlist OFAC SDN",
		prepare: func(s *scene) { withURL(s).Withdraw("ALT.CSV") },
		make:    func(s *scene) error { return only(s.desk.RefreshWatchlists(s.ctx, refresh.Request{})) },
	},
	"ForgetWatchlistURL": {
		says:    "Forgot the URL of watchlist OFAC SDN",
		prepare: func(s *scene) { withURL(s) },
		make:    func(s *scene) error { return s.desk.ForgetWatchlistURL(s.ctx, "OFAC SDN") },
	},
	"ScheduleWatchlists": {says: "refreshed every day", make: func(s *scene) error {
		return s.desk.ScheduleWatchlists(s.ctx, origins.Day)
	}},
	"RevokeToken": {says: "Revoked token", make: func(s *scene) error {
		return s.desk.RevokeToken(s.ctx, s.token)
	}},
	"AddWebhook": {says: "Added webhook", make: func(s *scene) error { return s.addWebhook() }},
	"RekeyWebhook": {
		says:    "Replaced the secret",
		prepare: func(s *scene) { st.OK(s, s.addWebhook()) },
		make:    func(s *scene) error { return only(s.desk.RekeyWebhook(s.ctx, s.webhook)) },
	},
	"RemoveWebhook": {
		says:    "Removed webhook",
		prepare: func(s *scene) { st.OK(s, s.addWebhook()) },
		make:    func(s *scene) error { return only(s.desk.RemoveWebhook(s.ctx, webhooks.Removal{ID: s.webhook})) },
	},
	"SetSignOn": {says: "Set single sign-on", make: (*scene).setSignOn},
	"TurnOffSignOn": {
		says:    "sign-on off",
		prepare: func(s *scene) { st.OK(s, s.setSignOn()) },
		make:    func(s *scene) error { return only(s.desk.TurnOffSignOn(s.ctx)) },
	},
	"MapGroup": {says: "Mapped the group", make: (*scene).mapGroup},
	"UnmapGroup": {
		says:    "Unmapped the group",
		prepare: func(s *scene) { st.OK(s, s.mapGroup()) },
		make:    func(s *scene) error { return only(s.desk.UnmapGroup(s.ctx, "watchers")) },
	},
	"IssueToken": {says: "of al, monitor", make: func(s *scene) error {
		return only(s.desk.IssueToken(s.ctx, access.Grant{Caller: caller.Caller{User: "al"}, Role: access.Monitor}))
	}},
}

// changeNothing are the methods that write no more than audit events and bookkeeping.
var changeNothing = strings.Fields(`Agency Wording Wordings Notice
	Disputes Protections ProtectionLetter
	Ask AuditExport AuditTrail Changes Close Dossier Export FinishLoad Handle Identify
	Inquiry Links ListTokens Overview RebuildInsights Referrals Report Reveal RevealDossier Rings RuleSet Scripts
	SendWebhooks TestWebhook Webhooks Person WritePeople WriteRoster RecentChecks
	Checkpoint VerifyTrail
	Approvals OwnRules
	Colleagues CopyAttachment SignOn
	Consumer FindConsumers Disclosure
	Alerts Search Status TestRules TrainRules WhyNot BeginLoad EachRecordOf Loads Sources SourceSizes TryRows`)

// bookkeeping are the spaces or names of the values that nobody chooses, and that mean nothing until some
// other one changes.
var bookkeeping = strings.Fields(`store/ loads/ decided-record/ lapse/ watchlist-part/ watchlist-upload/
	screening/ webhook-progress/ retention/progress news/ alerts/ trouble/ looks/ dispute-work/ chain/ chain-end/
	account/ rules-test/ approval/ colleague/ attachment/ attachment-part/`)

func TestEveryMethodIsKnownToBeAuditedOrToChangeNothing(t *testing.T) {
	for method := range reflect.TypeFor[*Desk]().Methods() {
		if _, tested := changes[method.Name]; !tested && !slices.Contains(changeNothing, method.Name) {
			t.Errorf("add %s to changes or, if that is so, to changeNothing", method.Name)
		}
	}
}

// state describes all that a change may touch.
func (s *scene) state() map[string]string {
	state := map[string]string{"files": fmt.Sprint(s.backend.damaged, s.backend.backups)}
	for _, space := range st.Must(s.backend.Spaces(s.ctx))(s) {
		for _, value := range st.Collect(s, s.backend.Values(s.ctx, space)) {
			if !slices.Contains(bookkeeping, space) && !slices.Contains(bookkeeping, value.Name) {
				state[value.Name] = fmt.Sprint(value.Version)
			}
		}
	}
	// A claim on a proposal is bookkeeping, and how the proposal stands is not.
	for _, p := range st.Must(approval.List(s.ctx, StoreOf(s.desk), approval.Query{All: true}))(s) {
		state["approval/"+p.ID] = string(p.State)
	}
	for _, r := range st.Collect(s, StoreOf(s.desk).All(s.ctx)) {
		state[r.Ref().String()] = fmt.Sprint(*r)
	}
	state["inquiries"] = fmt.Sprint(len(st.Collect(s, StoreOf(s.desk).Entries(s.ctx, store.Inquiries, store.Cursor{}))))
	return state
}

func TestACrashAtAnyWriteLeavesNoChangeWithoutItsEvent(t *testing.T) {
	for name, c := range changes {
		t.Run(name, func(t *testing.T) {
			for writes, err := int64(0), errCrashed; err != nil; writes++ {
				err = c.crashAfter(newScene(t), writes)
			}
		})
	}
}

func (c change) crashAfter(s *scene, writes int64) error {
	if c.prepare != nil {
		c.prepare(s)
	}
	before := s.state()
	s.backend.writesLeft.Store(writes)
	err := c.make(s)
	if err != nil && !errors.Is(err, errCrashed) {
		s.Fatal(err)
	}
	events := st.Must(s.desk.AuditTrail(s.ctx, audit.Query{}))(s).Events
	found := slices.IndexFunc(events, func(e audit.Event) bool { return strings.Contains(e.Detail, c.says) })
	changed, saidToBeMade := !maps.Equal(before, s.state()), found >= 0 && !events[found].Unfinished
	switch {
	case changed && found < 0:
		s.Errorf("after %d writes, the change is made and has no event", writes)
	case !changed && saidToBeMade:
		s.Errorf("after %d writes, the trail has a change that was not made", writes)
	case err == nil && !saidToBeMade:
		s.Errorf("the change succeeded, but the trail has only %v", events)
	}
	return err
}

// racing is a back end on which someone else changes each value just before a commit would.
type racing struct{ store.Backend }

func (r racing) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	for i, swap := range batch.Swaps {
		if len(swap.Entries) > 0 {
			batch.Swaps[i].Old++
		}
	}
	return r.Backend.Commit(ctx, batch)
}

func TestAChangeThatLosesAConflictIsNotAudited(t *testing.T) {
	for _, name := range []string{"Refer", "ChangeCase", "Decide", "Undo", "RevokeToken"} {
		s := newScene(t)
		before := st.Events(t, StoreOf(s.desk))
		s.backend.Backend = racing{s.backend.Backend}
		st.Equal(t, name+" fails", changes[name].make(s) != nil, true)
		st.Equal(t, "events after "+name, len(st.Events(t, StoreOf(s.desk))), len(before))
	}
}
