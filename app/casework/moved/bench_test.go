package moved_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/app/casework/dossier"
	"namesake/app/casework/moved"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store"
	st "namesake/store/storetest"
)

// bench has the parts of a desk that do casework, and their store. It names records as SOURCE/ID.
type bench struct {
	*testing.T
	ctx          context.Context
	store        *store.Store
	investigator dossier.Investigator
	queue        queue.Queue
}

func newBench(t *testing.T, backend store.Backend) *bench {
	s := st.Open(t, backend)
	return &bench{
		T: t, ctx: caller.With(t.Context(), caller.Caller{User: "ines"}), store: s,
		investigator: dossier.Investigator{
			Store: s, Checker: check.New(s, nil), Keeper: func() *rings.Keeper {
				return &rings.Keeper{Store: s, Queue: new(queue.Queue)}
			},
		},
	}
}

func ref(name string) record.Ref {
	source, id, _ := strings.Cut(name, "/")
	return record.Ref{Source: source, ID: id}
}

func onRecord(name string) dossier.Subject { return dossier.Subject{Record: ref(name)} }

func sourceTo(from, to string) func(record.Ref) (record.Ref, bool) {
	return func(r record.Ref) (record.Ref, bool) { return record.Ref{Source: to, ID: r.ID}, r.Source == from }
}

func (b *bench) put(name, form string) {
	r := recordtest.Record(form)
	r.Source, r.ID = ref(name).Source, ref(name).ID
	st.Must(b.store.Put(b.ctx, []record.Record{*r}, true))(b)
}

func (b *bench) remove(records []record.Record) {
	for _, r := range records {
		st.OK(b, b.store.Delete(b.ctx, []store.Deletion{{Ref: r.Ref()}}))
	}
}

func (b *bench) recordsOf(source string) (records []record.Record) {
	for _, r := range st.Collect(b, b.store.All(b.ctx)) {
		if r.Source == source {
			records = append(records, *r)
		}
	}
	return records
}

// move moves the records of some sources to the source NEW, and returns what undoes that.
func (b *bench) move(sources ...string) (undo func()) {
	var old, added []record.Record
	stood := b.recordsOf("NEW")
	for _, source := range sources {
		old = append(old, b.recordsOf(source)...)
	}
	for _, r := range old {
		r.Source = "NEW"
		added = append(added, r)
	}
	st.Must(b.store.Put(b.ctx, added, true))(b)
	st.OK(b, moved.Follow(b.ctx, b.store, func(r record.Ref) (record.Ref, bool) {
		return record.Ref{Source: "NEW", ID: r.ID}, slices.Contains(sources, r.Source)
	}))
	b.remove(old)
	return func() {
		st.Must(b.store.Put(b.ctx, slices.Concat(old, stood), true))(b)
		for _, source := range sources {
			st.OK(b, moved.Follow(b.ctx, b.store, sourceTo("NEW", source)))
		}
		b.remove(slices.DeleteFunc(added, func(r record.Record) bool {
			return slices.ContainsFunc(stood, func(kept record.Record) bool { return kept.ID == r.ID })
		}))
	}
}

func (b *bench) apply(form, bank string) dossier.Subject {
	ctx := caller.With(b.ctx, caller.Caller{User: "olga", Bank: bank})
	request := check.Request{Applicants: []record.Applicant{{Identity: recordtest.Record(form).Identity}}}
	return dossier.Subject{ID: st.Must(b.investigator.Checker.Check(ctx, &request))(b)[0].InquiryID}
}

func (b *bench) dossier(subject dossier.Subject) *dossier.Dossier {
	return st.Must(b.investigator.Dossier(b.ctx, subject))(b)
}

func (b *bench) decide(subject dossier.Subject, ruling answer.Ruling, name string) string {
	return st.Must(queue.Decide(b.ctx, b.store, b.dossier(subject).Request(ruling, "", ref(name)), nil))(b).ID
}

// cases returns the queue, after any decision that is to lapse has.
func (b *bench) cases() []queue.Case {
	return st.Must(b.queue.ListUpToDate(b.ctx, b.store, queue.Query{}, false))(b).Cases
}

// decisions lists those in a dossier.
func (b *bench) decisions(subject dossier.Subject) string {
	b.cases()
	var lines []string
	for _, d := range b.dossier(subject).Decisions {
		sides := d.Records
		if d.Inquiry == "" {
			sides = append([]record.Ref{d.Record}, sides...)
		}
		lines = append(lines, fmt.Sprint(d.State, " ", d.Ruling, " ", sides))
	}
	return strings.Join(lines, ", ")
}

// seen is the answers and decisions in some dossiers, with the source NEW written as OLD.
func (b *bench) seen(subjects ...dossier.Subject) string {
	b.cases()
	var all []any
	for _, subject := range subjects {
		file := b.dossier(subject)
		all = append(all, file.Now.Verdict, file.Now.Candidates, file.Now.Flags, file.Decisions, file.Applications)
	}
	return strings.ReplaceAll(string(st.Must(json.Marshal(all))(b)), "NEW", "OLD")
}
