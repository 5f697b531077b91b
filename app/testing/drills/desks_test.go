package drills

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/people"
	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	st "namesake/store/storetest"
)

var (
	today = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	bob   = recordtest.Record("name=Robert Quillfeather; dob=1981-03-14; tax_id=531-27-6408")
)

// at returns the options that make a store, with a new secret.
func at(t *testing.T, location string) app.StoreOptions {
	return app.StoreOptions{Location: location, KeyFile: filepath.Join(t.TempDir(), "key"), Create: true}
}

func open(t *testing.T, options app.StoreOptions) *app.Desk {
	t.Helper()
	desk := st.Must(app.Open(t.Context(), options))(t)
	t.Cleanup(func() { st.OK(t, desk.Close()) })
	return desk
}

func bobs(ids ...string) (records []record.Record) {
	for _, id := range ids {
		records = append(records, record.Record{Source: "BANK", ID: id, Identity: bob.Identity})
	}
	return records
}

// checkBob returns the answer to Bob's application.
func checkBob(t *testing.T, desk *app.Desk) (answer.Answer, error) {
	answers, err := desk.Check(t.Context(), []record.Applicant{{Identity: bob.Identity}}, check.Options{})
	if err != nil {
		return answer.Answer{}, err
	}
	st.Equal(t, "verdict", answers[0].Verdict, answer.Match)
	return answers[0], nil
}

// await logs how long it took for a condition to hold.
func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	began := time.Now()
	for !holds() {
		time.Sleep(20 * time.Millisecond)
		if time.Since(began) > time.Minute {
			t.Fatal("gave up waiting until " + what)
		}
	}
	t.Logf("%s after %.1f s", what, time.Since(began).Seconds())
}

func invent(records, applicants int) (all []record.Record, asking []record.Applicant) {
	population := demo.Population{Records: records, Applicants: applicants, Seed: 7, Today: today}
	for batch := range population.Batches() {
		all = append(all, batch...)
	}
	for _, c := range population.KnownApplicants() {
		asking = append(asking, c.Applicant)
	}
	return all, asking
}

// findings returns each answer's verdict, flags and candidates, with the records as they are on file.
func findings(t *testing.T, desk *app.Desk, applicants []record.Applicant) (all []string) {
	for _, a := range st.Must(desk.Check(t.Context(), applicants, check.Options{Practice: true, AsOf: today}))(t) {
		found := fmt.Sprint(a.Verdict, a.Risk)
		for _, flag := range a.Flags {
			found += fmt.Sprint(" ", flag.Code, flag.Confirmed)
		}
		for _, candidate := range a.Candidates {
			found += fmt.Sprint(" ", candidate.Verdict, candidate.Score)
			for _, r := range candidate.Records {
				found += fmt.Sprint(r.Record)
			}
		}
		all = append(all, found)
	}
	return all
}

// storesAgree gives a local store and a cluster the same work, and compares them and a replica.
func storesAgree(t *testing.T, address string, size int) {
	records, applicants := invent(size, size/20)
	options := at(t, address)
	local, cluster := open(t, at(t, t.TempDir())), open(t, options)
	options.Replica = t.TempDir()
	compare := func(when string) {
		st.Must(app.Sync(t.Context(), options, nil))(t)
		replica := st.Must(app.Open(t.Context(), app.StoreOptions{Location: options.Replica, KeyFile: options.KeyFile}))(t)
		// While one check samples the cluster's new size, others beside it go by the old one.
		findings(t, cluster, applicants[:1])
		want := findings(t, local, applicants)
		for name, desk := range map[string]*app.Desk{"cluster": cluster, "replica": replica} {
			for i, got := range findings(t, desk, applicants) {
				if got != want[i] {
					t.Fatalf("%s, the %s on applicant %d:\n got %s\nwant %s", when, name, i, got, want[i])
				}
			}
		}
		st.OK(t, replica.Close())
	}
	both := func(do func(*app.Desk) error) { st.OK(t, errors.Join(do(local), do(cluster))) }
	put := func(records []record.Record) {
		both(func(desk *app.Desk) error { _, err := desk.Put(t.Context(), records); return err })
	}
	put(records)
	compare("after loading")

	random := rand.New(rand.NewPCG(1, 1))
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	changed := slices.Clone(records[:size/20])
	var deleted []record.Ref
	for i := range changed {
		changed[i].Identity = records[random.IntN(size)].Identity
		deleted = append(deleted, records[size-1-i].Ref())
	}
	put(changed)
	both(func(desk *app.Desk) error { _, err := desk.Delete(t.Context(), deleted); return err })
	compare("after changes")
	found := st.Must(cluster.Verify(t.Context(), true))(t)
	st.Equal(t, "stale keys, and no others wrong",
		[]any{found.StaleKeys > 0, found.WrongKeys(), found.Records}, []any{true, 0, size - size/20})
	compare("after a repair")
}

// feedNamesPeople follows the change feed of any desk.
func feedNamesPeople(t *testing.T, desk *app.Desk) {
	read := func(since string) (lines []string, resume string) {
		for more := true; more; {
			page := st.Must(desk.Changes(t.Context(), since))(t)
			for _, change := range page.Changes {
				lines, resume = append(lines, fmt.Sprint(change.Ref, change.Gone, change.Affects)), change.Cursor
			}
			since, more = page.Next, page.Next != ""
		}
		return lines, resume
	}
	st.Must(desk.Put(t.Context(), append(st.People(10, 2200), bobs("a")...)))(t)
	st.Must(desk.Put(t.Context(), bobs("b")))(t)
	lines, resume := read("")
	st.Equal(t, "lines, over two pages", []any{len(lines), lines[len(lines)-1]}, []any{2192, "BANK/b false [BANK/a]"})
	st.Must(desk.Delete(t.Context(), []record.Ref{{Source: "BANK", ID: "a"}}))(t)
	lines, _ = read(resume)
	st.Equal(t, "the last line after a deletion", lines[len(lines)-1], "BANK/a true [BANK/b]")
	_, err := desk.Changes(t.Context(), "yesterday")
	st.Equal(t, "a mistyped cursor", err, people.ErrBadCursor)
}

func TestTheFeedOfALocalStore(t *testing.T) { feedNamesPeople(t, open(t, at(t, t.TempDir()))) }
