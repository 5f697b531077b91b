package refresh

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"namesake/app/files/intake"
	"namesake/app/files/lists/liststest"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/store"
	"namesake/store/memory"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

// scene is a store, and a publisher that has OFAC's files and a list of 100 companies.
type scene struct {
	*testing.T
	*liststest.Publisher
	ctx   context.Context
	store *store.Store
}

func newScene(t *testing.T) *scene {
	s := &scene{t, liststest.NewPublisher(t), caller.With(t.Context(), caller.Caller{User: "opal"}), memory.Store()}
	s.Publish("own.csv", liststest.Own(100))
	return s
}

func (s *scene) load(url string) Result {
	s.Helper()
	return st.Must(FromURL(s.ctx, s.store, &URLRequest{URL: url}))(s)
}

func (s *scene) refresh(request Request) Result {
	s.Helper()
	return st.Must(Now(s.ctx, s.store, request))(s)[0]
}

func (s *scene) state() origins.State {
	return origins.Describe(new(st.Must(origins.Read(s.ctx, s.store))(s)), time.Now()).Lists[0]
}

func (s *scene) catalogVersion() store.Version {
	return st.Must(s.store.Version(s.ctx, "watchlist/all"))(s)
}

// wait has some time pass.
func (s *scene) wait(passed time.Duration) {
	st.OK(s, origins.Change(s.ctx, s.store, func(all *stored.Origins) string {
		origin := &all.Lists[0]
		for _, at := range []*stored.Time{&origin.Confirmed, &origin.Failed, &origin.Claimed} {
			if *at != 0 {
				*at = stored.TimeOf(at.Read().Add(-passed))
			}
		}
		return ""
	}))
}

func (s *scene) runsWhenDue() int { return len(st.Must(Due(s.ctx, s.store))(s)) }

func (s *scene) says(text, want string) {
	s.Helper()
	if !strings.Contains(text, want) {
		s.Errorf("%q does not say %q", text, want)
	}
}

func TestOneOfOFACsFilesBringsTheOthers(t *testing.T) {
	s := newScene(t)
	st.Equal(t, "the list", s.load(s.URL("SDN.CSV")).Name, "OFAC SDN")
	st.Equal(t, "files", s.Requests(), 4)
	version := s.catalogVersion()
	s.wait(30 * 24 * time.Hour)
	st.Equal(t, "stale after a month", s.state().Stale, true)
	st.Equal(t, "the same files", s.refresh(Request{}).Outcome, Unchanged)
	st.Equal(t, "stale once confirmed", s.state().Stale, false)
	st.Equal(t, "the catalog", s.catalogVersion(), version)

	s.Publish("ALT.CSV", strings.Replace(string(liststest.OFAC()["alt.csv"].Data), "QANTARI", "KANTARI", 1))
	st.Equal(t, "a new alias", s.refresh(Request{}).Outcome, Replaced)
	s.Withdraw("ADD.CSV")
	s.says(fmt.Sprint(s.refresh(Request{}).Notices), `no "ADD.CSV"`)
}

func TestABadDownloadKeepsTheOldEditionAndSaysWhy(t *testing.T) {
	sdn := string(liststest.OFAC()["sdn.csv"].Data)
	wholeRows, _, _ := strings.Cut(sdn, "104,")
	for _, bad := range []struct{ list, file, text, want string }{
		{"SDN.CSV", "SDN.CSV", "", "SDN.CSV is empty"},
		{"SDN.CSV", "SDN.CSV", sdn[:len(sdn)/2], "cut short"},
		{"SDN.CSV", "SDN.CSV", wholeRows, "cut short"},
		{"SDN.CSV", "ALT.CSV", "\n<!DOCTYPE html><title>Sorry</title>", "ALT.CSV: the server sent a web page"},
		{"SDN.CSV", "ADD.CSV", "<Error><Code>SlowDown</Code></Error>", "ADD.CSV"},
		{"SDN.CSV", "SDN_COMMENTS.CSV", "", "continue in sdn_comments.csv"},
		{"own.csv", "own.csv", "", "own.csv"},
		{"own.csv", "own.csv", "<h1>Sign in</h1>", "is not read"},
		{"own.csv", "own.csv", `{"name": "NotFound"}`, "from 100 entries to 1;"},
		{"own.csv", "own.csv", liststest.Own(97), "from 100 entries to 97;"},
		{"own.csv", "own.csv", strings.ReplaceAll(liststest.Own(100), "Bureau", "Agency"), "another list"},
		{"own.csv", "own.csv", "id,schema,name,aliases\n1,Person,Ivo Brandt,\n", "different list"},
	} {
		s := newScene(t)
		s.load(s.URL(bad.list))
		version := s.catalogVersion()
		s.Publish(bad.file, bad.text)
		st.Equal(t, bad.want, s.refresh(Request{}).Outcome, Failed)
		st.Equal(t, "the catalog", s.catalogVersion(), version)
		s.says(s.state().Failure, bad.want)
		st.Equal(t, "names a temporary folder", strings.Contains(s.state().Failure, "namesake-list"), false)
	}
}

func TestAnOlderEditionIsRefused(t *testing.T) {
	s := newScene(t)
	const dated = "id,schema,name,aliases,last_seen\n1,Person,Ivo Brandt,,%sT00:00:00\n"
	s.Publish("targets.csv", fmt.Sprintf(dated, "2026-03-02"))
	s.load(s.URL("targets.csv"))
	s.Publish("targets.csv", fmt.Sprintf(dated, "2026-03-01"))
	s.says(s.refresh(Request{}).Error, "older than OpenSanctions of March 2, 2026")
	s.Publish("targets.csv", fmt.Sprintf(dated, "2026-03-03"))
	st.Equal(t, "a later date", s.refresh(Request{}).Edition.Date, "2026-03-03")
}

func TestAnOperatorAcceptsTheShrinkThatTheySaw(t *testing.T) {
	s := newScene(t)
	s.load(s.URL("own.csv"))
	accept := Request{Names: []string{"own list"}, AcceptShrink: true}
	for _, step := range []struct {
		entries int
		request Request
		want    Outcome
	}{{98, Request{}, Replaced}, {80, Request{}, Failed}, {30, accept, Failed}, {30, accept, Replaced}} {
		s.Publish("own.csv", liststest.Own(step.entries))
		st.Equal(t, fmt.Sprint(step), s.refresh(step.request).Outcome, step.want)
	}
	st.Equal(t, "trouble", new(s.state()).Trouble(), "")
}

func TestAListIsReadAtEachRefreshAsItWasAtFirst(t *testing.T) {
	s := newScene(t)
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	fmt.Fprint(zipper, "Who\nIvo Brandt\n")
	st.OK(t, zipper.Close())
	s.Publish("latest", zipped.String())
	profile := intake.Profile{Map: map[string]string{"Who": "name"}}
	request := URLRequest{URL: s.URL("latest"), Name: "PEPs", Profile: profile}
	st.Must(FromURL(s.ctx, s.store, &request))(t)
	s.Publish("latest", "Who\nIvo Brandt\nAnn Holt\n")
	got := s.refresh(Request{}).Edition
	st.Equal(t, "the edition", fmt.Sprint(got.Name, got.Entries), "PEPs2")
}

func TestTheScheduleIsOffAtFirstAndRetriesSooner(t *testing.T) {
	s := newScene(t)
	s.load(s.URL("own.csv"))
	s.wait(7 * time.Hour)
	st.Equal(t, "while off", s.runsWhenDue(), 0)
	st.Equal(t, "requests", s.Requests(), 1)
	st.OK(t, origins.SetSchedule(s.ctx, s.store, 6*origins.Hour))
	st.Equal(t, "once on", s.runsWhenDue(), 1)
	s.Withdraw("own.csv")
	for _, step := range []struct {
		minutes, runs int
		stale         bool
	}{{359, 0, false}, {2, 1, false}, {4, 0, false}, {2, 1, false}, {9, 0, false}, {2, 1, false}, {60, 1, true}} {
		s.wait(time.Duration(step.minutes) * time.Minute)
		st.Equal(t, fmt.Sprint(step, " runs"), s.runsWhenDue(), step.runs)
		st.Equal(t, fmt.Sprint(step, " is stale"), s.state().Stale, step.stale)
	}
	st.OK(t, origins.NoteLoadByHand(s.ctx, s.store, []watchlists.Edition{{Name: "Own list"}}))
	st.Equal(t, "stale after a load by hand", s.state().Stale, false)
}

func TestOneDeskRefreshesAndAnotherTakesOverIfItIsKilled(t *testing.T) {
	s := newScene(t)
	s.load(s.URL("own.csv"))
	st.OK(t, origins.SetSchedule(s.ctx, s.store, origins.Hour))
	s.wait(time.Hour)
	var desks sync.WaitGroup
	for range 8 {
		desks.Go(func() { s.runsWhenDue() })
	}
	desks.Wait()
	st.Equal(t, "requests", s.Requests(), 2)

	s.wait(time.Hour)
	st.Must(claim(s.ctx, s.store, "Own list"))(t)
	st.Equal(t, "while claimed", s.runsWhenDue(), 0)
	s.wait(claimLasts)
	st.Equal(t, "once the claim has run out", s.runsWhenDue(), 1)
}

// interrupted loads a list from a server that does something in the middle of each later download.
func (s *scene) interrupted(meanwhile func()) {
	var loaded atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if loaded.Swap(true) {
			meanwhile()
		}
		fmt.Fprint(w, liststest.Own(3))
	}))
	s.Cleanup(server.Close)
	s.load(server.URL)
}

func TestADownloadDoesNotBringBackAListThatWasRemovedMeanwhile(t *testing.T) {
	s := newScene(t)
	s.interrupted(func() {
		st.OK(t, origins.Forget(s.ctx, s.store, "Own list"))
		st.OK(t, watchlists.Remove(s.ctx, s.store, "Own list"))
	})
	st.Equal(t, "the outcome", s.refresh(Request{}).Outcome, Failed)
	st.Equal(t, "the catalog", s.catalogVersion(), store.Absent)
	st.Equal(t, "origins", len(st.Must(origins.Read(s.ctx, s.store))(t).Lists), 0)
}

func TestADeskThatClosesLeavesTheListToAnother(t *testing.T) {
	s := newScene(t)
	closing, stop := context.WithCancel(s.ctx)
	s.interrupted(stop)
	st.OK(t, origins.SetSchedule(s.ctx, s.store, origins.Hour))
	s.wait(time.Hour)
	_, err := Due(closing, s.store)
	st.Equal(t, "the error", err, context.Canceled)
	st.Equal(t, "the failure", s.state().Failure, "")
	st.Equal(t, "runs at another desk", s.runsWhenDue(), 1)
}

func TestNoCredentialIsShownOrAudited(t *testing.T) {
	s := newScene(t)
	url := strings.Replace(s.URL("own.csv"), "://", "://ana:hunter2@", 1) + "?key=hunter2-key"
	loaded := s.load(url)
	s.Publish("own.csv", "<hunter2-key/>")
	_, loadErr := FromURL(s.ctx, s.store, &URLRequest{URL: url})
	_, nameErr := Now(s.ctx, s.store, Request{Names: []string{url}})
	shown := fmt.Sprint(loaded, loadErr, nameErr, s.refresh(Request{}), s.state(), st.Events(t, s.store))
	s.says(shown, "Kept the old edition")
	st.Equal(t, shown, strings.Contains(shown, "hunter2"), false)
}
