package webhooks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"namesake/app/logs/caller"
	"namesake/app/logs/notice"
	"namesake/app/serve/webhooks/webhookstest"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

// unsteady is a back end whose entries can be unsettled, as a cluster's newest are, and whose writer can die.
type unsteady struct {
	store.Backend
	unsettled, dead atomic.Bool
	// late is the ID of an entry that has not appeared yet.
	late  store.ID
	ahead atomic.Int64
}

var errDead = errors.New("killed")

func (u *unsteady) Read(
	ctx context.Context, l store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		for entry, err := range u.Backend.Read(ctx, l, from, backward) {
			entry.Settled = !u.unsettled.Load()
			if entry.ID != u.late && !yield(entry, err) {
				return
			}
		}
	}
}

func (u *unsteady) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	if u.dead.Load() {
		return store.Receipt{}, errDead
	}
	return u.Backend.Commit(ctx, batch)
}

func (u *unsteady) Now(ctx context.Context) (store.Cursor, error) {
	now, err := u.Backend.Now(ctx)
	return store.CursorAt(now.Time().Add(time.Duration(u.ahead.Load()))), err
}

// bench is a store with one webhook, for the bank First.
type bench struct {
	*testing.T
	*webhookstest.Receiver
	ctx     context.Context
	backend *unsteady
	store   *store.Store
	hook    Keyed
}

func newBench(t *testing.T) *bench {
	b := &bench{T: t, Receiver: webhookstest.New(t), backend: &unsteady{Backend: memory.New()}}
	b.ctx, b.store = caller.With(t.Context(), caller.Caller{User: "otto"}), st.Open(t, b.backend)
	b.hook = b.add("First", b.URL)
	return b
}

func (b *bench) add(bank, url string) Keyed {
	return st.Must(Add(b.ctx, b.store, Registration{Bank: bank, URL: url}))(b)
}

func (b *bench) tell(bank string, names ...string) (last store.ID) {
	for _, name := range names {
		entry := (&notice.Notice{At: time.Now(), Kind: notice.AlertRaised, Bank: bank, Name: name}).Entry()
		st.Must(b.store.Commit(b.ctx, store.Write{Entries: []store.LogEntry{entry}}))(b)
		last = entry.ID
	}
	return last
}

// sendAfter moves the store's clock on, and has a new desk of a cluster send what is due.
func (b *bench) sendAfter(wait time.Duration) {
	b.backend.ahead.Add(int64(wait))
	st.OK(b, (&Sender{Shared: true}).SendBeforeExit(b.ctx, b.store))
}

func (b *bench) standing() Webhook { return st.Must(List(b.ctx, b.store))(b)[0] }

func (b *bench) says(text string, parts ...string) {
	b.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			b.Errorf("%q does not say %q", text, part)
		}
	}
}

func namesAt(r *webhookstest.Receiver) (names string) {
	for _, m := range r.Messages() {
		names += m.Data.Name
	}
	return names
}

func TestEachBankGetsItsOwnNoticesOnceInOrderAndSigned(t *testing.T) {
	b, second := newBench(t), webhookstest.New(t)
	b.tell("Second", "0")
	other := b.add("Second", second.URL)
	b.tell("First", "a")
	b.tell("Second", "x", "y")
	b.tell("", "!")
	b.tell("first", "!")
	b.tell("First", "b")
	b.sendAfter(0)
	b.sendAfter(0)
	st.Equal(t, "First's", namesAt(b.Receiver), "ab")
	st.Equal(t, "Second's", namesAt(second), "xy")
	m := b.Messages()[0]
	st.Equal(t, "type and ID", m.Type+" "+m.ID(), "alert.raised msg_"+m.Data.ID)
	st.Equal(t, "signed by its own secret", m.IsSignedBy(b.hook.Secret), true)
	st.Equal(t, "signed by another's", m.IsSignedBy(other.Secret), false)

	replay := webhookstest.New(t)
	st.Must(Add(b.ctx, b.store, Registration{Bank: "Second", URL: replay.URL, Since: time.Now().Add(-time.Hour)}))(t)
	b.sendAfter(0)
	st.Equal(t, "those since an hour ago", namesAt(replay), "0xy")
}

func TestAFailingNoticeIsRetriedLaterAndLaterAndIsShown(t *testing.T) {
	b := newBench(t)
	b.AnswerWith(http.StatusServiceUnavailable)
	b.tell("First", "a", "b")
	b.sendAfter(0)
	for _, pause := range append(slices.Clone(pauses), time.Hour) {
		tries := len(b.Messages())
		b.sendAfter(pause / 2)
		st.Equal(t, "tries within the pause", len(b.Messages()), tries)
		b.sendAfter(pause)
		st.Equal(t, "tries after it", len(b.Messages()), tries+1)
	}
	b.says(st.Must(StatusOf(b.ctx, b.store))(t).Warnings[0], "First", "2 notices have been waiting since", "503")
	_, err := Remove(b.ctx, b.store, Removal{ID: b.hook.ID})
	st.Equal(t, "a removal is refused", errors.Is(err, ErrWaiting), true)

	b.AnswerWith(http.StatusOK)
	b.sendAfter(2 * time.Hour)
	st.Equal(t, "sent", namesAt(b.Receiver), "aaaaaaaab")
	first, last := b.Messages()[0], b.Messages()[7]
	st.Equal(t, "a retry", last.ID()+string(last.Body), first.ID()+string(first.Body))
	w := b.standing()
	st.Equal(t, "afterward", fmt.Sprint(w.Waiting, w.Delivered, w.Trouble), "0 2")
}

func TestAReceiverMayAskForAPauseOrAStop(t *testing.T) {
	b := newBench(t)
	b.Answer(func(w http.ResponseWriter, _ *webhookstest.Message) {
		w.Header().Set("Retry-After", "600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	b.tell("First", "a")
	b.sendAfter(0)
	b.AnswerWith(http.StatusGone)
	for _, wait := range []time.Duration{9 * time.Minute, 2 * time.Minute, 48 * time.Hour} {
		b.sendAfter(wait)
	}
	st.Equal(t, "tries", namesAt(b.Receiver), "aa")
	b.says(new(b.standing()).Backlog(), "410 Gone", "until an operator asks")
	b.AnswerWith(http.StatusOK)
	w := st.Must(new(Sender).Send(b.ctx, b.store, b.hook.ID))(t)[0]
	st.Equal(t, "once asked", fmt.Sprint(w.Waiting, w.Stopped), "0 false")
}

func TestANoticeThatIsRefusedLetsLaterOnesPassAndIsKept(t *testing.T) {
	b := newBench(t)
	b.Answer(func(w http.ResponseWriter, m *webhookstest.Message) {
		if m.Data.Name == "a" {
			w.WriteHeader(http.StatusUnprocessableEntity)
		}
	})
	refused := b.tell("First", "a")
	b.tell("First", "b")
	for range triesInOrder {
		b.sendAfter(time.Minute)
	}
	b.sendAfter(0)
	st.Equal(t, "sent", namesAt(b.Receiver), "aaab")
	b.says(new(b.standing()).Backlog(), "1 notice has", "422", "Later notices go ahead")
	st.Equal(t, "kept", st.Must(Undelivered(b.ctx, b.store))(t), map[store.ID]bool{refused: true})
	b.AnswerWith(http.StatusOK)
	b.sendAfter(time.Minute)
	st.Equal(t, "sent in the end", namesAt(b.Receiver), "aaaba")
	st.Equal(t, "waiting", b.standing().Waiting, 0)
}

func TestAReceiverThatWasWhollyBrokenGetsItsNoticesInOrder(t *testing.T) {
	b := newBench(t)
	b.AnswerWith(http.StatusInternalServerError)
	b.tell("First", "a", "b")
	for range triesInOrder {
		b.sendAfter(time.Minute)
	}
	b.AnswerWith(http.StatusOK)
	b.tell("First", "c")
	b.sendAfter(0)
	st.Equal(t, "sent", namesAt(b.Receiver), "aaab"+"abc")
}

func TestAReceiverThatHangsHoldsUpNoOther(t *testing.T) {
	b, second := newBench(t), webhookstest.New(t)
	b.add("Second", second.URL)
	b.Hang()
	b.tell("First", "a")
	ctx, stop := context.WithCancel(b.ctx)
	sender := Sender{Shared: true}
	var rounds sync.WaitGroup
	deadline := time.Now().Add(usualPatience / 2)
	for i := range 3 {
		b.tell("Second", "x")
		for (len(second.Messages()) <= i || len(b.Messages()) == 0) && time.Now().Before(deadline) {
			st.OK(t, sender.Start(ctx, b.store, rounds.Go))
			time.Sleep(time.Millisecond)
		}
	}
	b.sendAfter(0) // Another desk leaves it to the one that has the lease.
	stop()
	rounds.Wait()
	st.Equal(t, "sent", namesAt(b.Receiver)+namesAt(second), "axxx")
	st.Equal(t, "the trouble after closing", b.standing().Trouble, "")

	hooks := st.Must(readAll(b.ctx, b.store))(t)
	st.OK(t, sender.sendTo(b.ctx, b.store, hooks, manner{patience: 50 * time.Millisecond}))
	b.says(b.standing().Trouble, "did not answer within")
}

func TestADeskThatIsKilledIsTakenOverOnceItsLeaseEnds(t *testing.T) {
	b := newBench(t)
	b.Answer(func(http.ResponseWriter, *webhookstest.Message) { b.backend.dead.Store(true) })
	b.tell("First", "a")
	st.Equal(t, "killed", errors.Is((&Sender{Shared: true}).SendBeforeExit(b.ctx, b.store), errDead), true)
	b.AnswerWith(http.StatusOK)
	b.backend.dead.Store(false)
	b.sendAfter(leaseLength / 2)
	st.Equal(t, "during the lease", namesAt(b.Receiver), "a")
	b.sendAfter(leaseLength)
	st.Equal(t, "after it", namesAt(b.Receiver), "aa")
}

func TestAnEntryThatAppearsLateIsSentAndNoOtherIsRepeated(t *testing.T) {
	b := newBench(t)
	b.backend.unsettled.Store(true)
	b.backend.late = b.tell("First", "a")
	b.tell("First", "b")
	b.sendAfter(0)
	b.sendAfter(0)
	st.Equal(t, "waiting", b.standing().Waiting, 0)
	b.backend.late = store.ID{}
	b.backend.unsettled.Store(false)
	b.sendAfter(0)
	st.Equal(t, "sent", namesAt(b.Receiver), "ba")
	hook := st.Must(read(b.ctx, b.store, b.hook.ID))(t)
	st.Equal(t, "still remembered", len(st.Must(hook.readProgress(b.ctx, b.store))(t).ahead), 0)
}

func TestEveryNoticeIsAcceptedInTheEndWhateverFails(t *testing.T) {
	const kill = 0
	scripts := rapid.SliceOfN(rapid.SampledFrom([]int{200, 200, 200, 400, 410, 500, 503, kill}), 25, 25)
	for seed := range 20 {
		b, script := newBench(t), scripts.Example(seed)
		var accepted sync.Map
		var step atomic.Int64
		b.Answer(func(w http.ResponseWriter, m *webhookstest.Message) {
			status := http.StatusOK
			if i := int(step.Add(1)); i < len(script) {
				status = script[i]
			}
			switch status {
			case kill:
				b.backend.dead.Store(true)
				status = http.StatusBadGateway
			case http.StatusOK:
				accepted.Store(m.Data.Name, true)
			}
			w.WriteHeader(status)
		})
		const notices = 30
		for i := range notices {
			b.tell("First", fmt.Sprint(i))
			b.backend.unsettled.Store(i%3 == 0)
			b.backend.ahead.Add(int64(2 * leaseLength))
			if _, err := (&Sender{Shared: true}).Send(b.ctx, b.store, ""); !errors.Is(err, errDead) {
				st.OK(t, err)
			}
			b.backend.dead.Store(false)
		}
		for i := range notices {
			if _, was := accepted.Load(fmt.Sprint(i)); !was {
				t.Fatalf("notice %d was lost with the answers %v", i, script)
			}
		}
		st.Equal(t, "waiting", b.standing().Waiting, 0)
	}
}

func TestAReplacedSecretSignsForADayMore(t *testing.T) {
	b := newBench(t)
	rekeyed := st.Must(Rekey(b.ctx, b.store, b.hook.ID))(t)
	st.Equal(t, "accepted", st.Must(Test(b.ctx, b.store, b.hook.ID))(t).Accepted, true)
	m := b.Messages()[0]
	st.Equal(t, "signed by both", m.IsSignedBy(b.hook.Secret) && m.IsSignedBy(rekeyed.Secret), true)
	hook := st.Must(read(b.ctx, b.store, b.hook.ID))(t)
	later := st.Must(hook.headersFor(message{}, time.Now().Add(FormerSecretLife)))(t)
	st.Equal(t, "signatures a day later", len(strings.Fields(later.Get("webhook-signature"))), 1)
}

func TestARemovedWebhookIsSentNoMore(t *testing.T) {
	b := newBench(t)
	b.Answer(func(http.ResponseWriter, *webhookstest.Message) {
		if _, err := Remove(b.ctx, b.store, Removal{ID: b.hook.ID, Discard: true}); err != nil {
			t.Error(err)
		}
	})
	b.tell("First", "a", "b")
	b.sendAfter(0)
	st.Equal(t, "sent", namesAt(b.Receiver), "a")
	st.Equal(t, "values left", len(st.Collect(t, b.store.Values(b.ctx, progressSpace))), 0)
	b.says(fmt.Sprint(st.Events(t, b.store)), "gave up 2 notices")
}

func TestOnlyASoundRegistrationPasses(t *testing.T) {
	for url, sound := range map[string]bool{
		"https://bank.example/in?key=hunter2": true, "http://127.0.0.1:9/in": true, "http://[::1]/": true,
		"http://localhost/": true, "http://ana:hunter2@bank.example/": false, "http://localhost.bank.example/": false,
		"http://127.0.0.1@bank.example/": false, "ftp://127.0.0.1/": false, "bank.example/hunter2": false,
		"https://ana:hunter2%@bank.example/": false, "https://ana:12/hunter2@bank.example/": false, "": false,
	} {
		err := (&Registration{Bank: "First", URL: url}).Check()
		st.Equal(t, url+" passes", err == nil, sound)
		st.Equal(t, url+" is repeated", strings.Contains(fmt.Sprint(err), "hunter2"), false)
	}
	st.Equal(t, "with no bank", errors.Is((&Registration{URL: "https://bank.example"}).Check(), ErrRegistration), true)
}

func TestAnOddReceiverIsBoundedAndNoCredentialIsShown(t *testing.T) {
	b := newBench(t)
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	troubleAt := func(base, path string) string {
		hook := b.add("First", strings.Replace(base, "://", "://ana:hunter2@", 1)+path+"/hunter2?key=hunter2")
		return st.Must(Test(b.ctx, b.store, hook.ID))(t).Trouble
	}
	b.Answer(func(w http.ResponseWriter, m *webhookstest.Message) {
		switch strings.Split(m.Request.URL.Path, "/")[1] {
		case "moved":
			http.Redirect(w, m.Request, "/elsewhere", http.StatusTemporaryRedirect)
		case "endless":
			for m.Request.Context().Err() == nil {
				_, _ = w.Write(make([]byte, longestReply))
			}
		case "wordy":
			w.Header().Set("Echo", strings.Repeat(m.Request.RequestURI, longestReply/8))
		}
	})
	b.says(troubleAt(b.URL, "/moved"), "307", "not followed")
	st.Equal(t, "requests", len(b.Messages()), 1)
	_, password, _ := b.Messages()[0].Request.BasicAuth()
	st.Equal(t, "the password that the receiver gets", password, "hunter2")
	st.Equal(t, "trouble with an endless body", troubleAt(b.URL, "/endless"), "")
	b.says(troubleAt(b.URL, "/wordy"), "could not be read")
	b.says(troubleAt(untrusted.URL, ""), "certificate")

	b.tell("First", "a")
	b.sendAfter(0)
	shown := fmt.Sprint(st.Must(List(b.ctx, b.store))(t), st.Must(StatusOf(b.ctx, b.store))(t).Warnings,
		st.Events(t, b.store))
	for _, hidden := range []string{"hunter2", "ana:", "whsec_"} {
		st.Equal(t, hidden+" is shown", strings.Contains(shown, hidden), false)
	}
	for _, value := range st.Collect(t, b.backend.Values(b.ctx, space)) {
		st.Equal(t, "a secret is stored unsealed", strings.Contains(string(value.Body), "whsec_"), false)
	}
}
