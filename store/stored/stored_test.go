package stored

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/watchlist"
	"namesake/store/stored/storedtest"
)

func throughBytes[T any](t *testing.T, value T) (back *T) {
	t.Helper()
	back = new(T)
	if err := Decode(Encode(value), back); err != nil {
		t.Fatal(err)
	}
	return back
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func TestEveryFieldOfAnAnswerIsKept(t *testing.T) {
	a := storedtest.Full[answer.Answer]()
	a.Error, a.InquiryID, a.Timings = "", "", answer.Timings{}
	for i := range a.Candidates {
		a.Candidates[i].Withheld = false
	}
	var detail InquiryDetail
	encoded := EncodeInquiry(new(InquirySummary), &InquiryDetail{Answer: AnswerOf(&a)})
	same(t, DecodeInquiry(encoded, new(InquirySummary), &detail), nil)
	same(t, detail.Answer.Read(), a)
}

func TestEveryFieldOfAnApplicantAndAListedPersonIsKept(t *testing.T) {
	applicant := storedtest.Full[record.Applicant]()
	same(t, throughBytes(t, ApplicantOf(&applicant)).Read(), applicant)
	entries := storedtest.Full[[]watchlist.Entry]()
	same(t, must(ReadBlock(BlocksOf(entries)[0])), entries)
}

func TestAnAnswerWithNothingInItStillHasItsLists(t *testing.T) {
	a := throughBytes(t, Answer{}).Read()
	same(t, []any{a.Flags, a.Candidates, a.Gaps}, []any{[]answer.Flag{}, []answer.Candidate{}, []answer.Gap{}})
}

func TestOnlyTheZeroTimeIsNone(t *testing.T) {
	for _, at := range []time.Time{{}, time.Unix(0, 0), time.Date(1931, 5, 6, 7, 8, 9, 0, time.UTC)} {
		if back := TimeOf(at).Read(); back.IsZero() != at.IsZero() || back.Sub(at) > time.Microsecond {
			t.Errorf("%v came back as %v", at, back)
		}
	}
}

func TestTheQuickWayWithRecordsIsTheLibrarys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		r := storedtest.Random[record.Record](random, float64(i%10)/10)
		if i == 0 {
			r.Other[0].Value = strings.Repeat("long", 1<<15)
			r.Phones = make([]string, 300)
		}
		encoded := AppendRecord(nil, &r)
		if !bytes.Equal(encoded, Encode(RecordOf(&r))) {
			t.Fatalf("%+v is written in two ways", r)
		}
		read, quick := quickReader{rest: string(encoded)}, new(usualRecord)
		read.record(quick)
		same(t, []any{read.failed, quick.Record}, []any{false, r})
		for _, kept := range [][]byte{encoded, AppendShortened(nil, encoded)} {
			same(t, *must(DecodeRecord(kept)), r)
			if _, err := DecodeRecord(kept[:random.IntN(len(kept))]); !errors.Is(err, ErrDamaged) {
				t.Fatalf("a record that was cut short gave %v", err)
			}
		}
	}
}

func FuzzDecodeRecord(f *testing.F) {
	f.Add(AppendRecord(nil, usual))
	f.Add(AppendShortened(nil, AppendRecord(nil, usual)))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if r, err := DecodeRecord(encoded); err == nil {
			again := must(DecodeRecord(AppendRecord(nil, r)))
			same(t, AppendRecord(nil, again), AppendRecord(nil, r))
		}
	})
}

var usual = recordtest.Record("source=BANK03; record_id=R123456; name=Robert J Halloran; dob=1981-03-14; " +
	"tax_id=531484417; address=220 Oak St, Seattle, WA 98101; phone=206-555-0143; email=bob@example.org; " +
	"opened=2020-01-01; status=open")

func BenchmarkRecord(b *testing.B) {
	encoded := AppendRecord(nil, usual)
	short := AppendShortened(nil, encoded)
	for name, work := range map[string]func(){
		"shorten":             func() { short = AppendShortened(short[:0], encoded) },
		"read shortened":      func() { must(DecodeRecord(short)) },
		"write by hand":       func() { encoded = AppendRecord(encoded[:0], usual) },
		"write by reflection": func() { Encode(new(RecordOf(usual))) },
		"read by hand":        func() { must(DecodeRecord(encoded)) },
		"read by reflection": func() {
			var kept Record
			_ = Decode(encoded, &kept)
			kept.Read()
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
