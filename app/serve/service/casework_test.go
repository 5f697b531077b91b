package service

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"namesake/app/casework/attachment"
	"namesake/app/casework/queue"
	"namesake/app/files/export"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	st "namesake/store/storetest"
)

func (m member) works(id string, change queue.Change) error {
	c := m.opens(id).Case
	change.Case, change.Version = c.ID, c.Version
	_, err := m.ChangeCase(m.Context(), change)
	return err
}

func (m member) attaches(id, name string) attachment.Ref {
	c := m.opens(id).Case
	upload := attachment.Upload{Case: c.ID, Version: c.Version, Name: name, Contents: []byte(name), Note: name}
	c = st.Must(m.Attach(m.Context(), upload))(m)
	return attachment.Ref{Case: c.ID, ID: c.Attachments[len(c.Attachments)-1].ID}
}

func (m member) refers(name string) string {
	checked := m.checks(`{"name": "` + name + `"}`)
	return st.Must(m.Refer(m.Context(), checked.InquiryID, ""))(m).Case
}

func TestAMemberAssignsOnlyToTheirOwnBanksPeople(t *testing.T) {
	p := newPool(t)
	hana, sam := p.investigatorAt("hana", "HOME"), p.investigatorAt("sam", "")
	hugo, _ := p.investigatorAt("hugo", "HOME"), p.investigatorAt("rita", "RIVAL")
	id := hana.refers("Ida Marsh")
	st.Equal(t, "hana's colleagues", fmt.Sprint(st.Must(hana.Colleagues(t.Context(), id))(t)), "[{hana HOME} {hugo HOME}]")
	for _, to := range []string{"rita", "sam"} {
		err := hana.works(id, queue.Change{Action: queue.Assign, To: to})
		st.Equal(t, "assigning to "+to, strings.HasSuffix(fmt.Sprint(err), "It can go to hana, hugo"), true)
	}
	st.Equal(t, "the staff give it to a rival", sam.works(id, queue.Change{Action: queue.Assign, To: "rita"}) != nil, true)

	ok(t, hana.works(id, queue.Change{Action: queue.Escalate, Note: "Is she known elsewhere?"}))
	ok(t, sam.works(id, queue.Change{Action: queue.Assign, To: "hugo"}))
	ok(t, sam.works(id, queue.Change{Action: queue.Wait, Note: "A passport."}))
	st.Equal(t, "hugo's", hugo.lists(queue.Query{Mine: true}).Cases[0].Owner, "hugo")
	st.Equal(t, "what is wanted", st.Must(hana.Referrals(t.Context()))(t)[0].Wanted.Ask, "A passport.")
	ok(t, hugo.works(id, queue.Change{Action: queue.Resume}))
}

func TestAMemberGetsNothingThatTheStaffAddedToACase(t *testing.T) {
	p := newPool(t)
	hana, sam, rita := p.investigatorAt("hana", "HOME"), p.investigatorAt("sam", ""), p.investigatorAt("rita", "RIVAL")
	id, rivals := hana.refers("Ida Marsh"), rita.refers("Ondine Vasquez")
	own, staffs := hana.attaches(id, "passport.txt"), sam.attaches(id, "RIVAL.txt")
	ok(t, sam.works(id, queue.Change{Action: queue.AddLink, Other: rivals}))
	ok(t, sam.works(id, queue.Change{Action: queue.Note, Note: "See\nZephyrine."}))

	var exported strings.Builder
	st.Must(hana.Export(t.Context(), export.Request{What: export.Cases, Format: export.CSV}, &exported))(t)
	for _, result := range []any{hana.opens(id), exported.String()} {
		shown := p.holdsNothingOfRivals(result, nil)
		st.Equal(t, "her own document is shown", strings.Contains(shown, "passport.txt"), true)
		st.Equal(t, "the rival's case is shown", strings.Contains(shown, rivals), false)
	}
	removal := attachment.Removal{Ref: staffs, Version: hana.opens(id).Case.Version}
	_, removing := hana.Detach(t.Context(), removal)
	for what, errs := range map[string][2]error{
		"saving the staff's":   {hana.CopyAttachment(t.Context(), staffs, io.Discard), attachment.ErrUnknown},
		"removing the staff's": {removing, attachment.ErrUnknown},
		"a rival saving hers":  {rita.CopyAttachment(t.Context(), own, io.Discard), queue.ErrUnknown},
		"linking a rival's":    {hana.works(id, queue.Change{Action: queue.AddLink, Other: rivals}), queue.ErrUnknown},
		"unlinking a rival's":  {hana.works(id, queue.Change{Action: queue.RemoveLink, Other: rivals}), queue.ErrUnknown},
		"saving her own":       {hana.CopyAttachment(t.Context(), own, io.Discard), nil},
	} {
		if !errors.Is(errs[0], errs[1]) {
			t.Errorf("%s: got %v, want %v", what, errs[0], errs[1])
		}
	}
}

func TestAnOfficersTokenShowsWhatIDIsWanted(t *testing.T) {
	p := newPool(t)
	officer := p.token(access.Officer)
	id := p.ask(officer, "POST /v1/match", `{"name": "Ida Marsh"}`).answer().InquiryID
	p.ask(officer, "POST /v1/referrals", `{"inquiry_id": "`+id+`"}`).is(200)
	ok(t, p.investigatorAt("sam", "").works(id, queue.Change{Action: queue.Wait, Note: "A passport."}))
	p.ask(officer, "GET /v1/referrals", "").is(200, `"state":"awaiting_id"`, `"ask":"A passport."`)
	p.ask(officer, "POST /v1/inquiries/list", "{}").is(200, "More ID wanted", `"ask":"A passport."`)
}

func TestStaffWhoNameTheCasesBankAreStillTheStaff(t *testing.T) {
	p := newPool(t)
	hana := p.investigatorAt("hana", "HOME")
	id := hana.refers("Ida Marsh")
	version := hana.opens(id).Case.Version
	closing := queue.Change{Case: id, Version: version, Action: queue.Close, Outcome: answer.Confirmed}
	st.Must(p.desk.ChangeCase(p.as("Thaddeus", "HOME"), closing))(t)
	st.Equal(t, "reopening it", errors.Is(hana.works(id, queue.Change{Action: queue.Reopen}), access.ErrStaffOnly), true)
	p.holdsNothingOfRivals(hana.opens(id), nil)
}

func TestAMemberCannotUndoTheStaffsLink(t *testing.T) {
	p := newPool(t)
	hana, sam := p.investigatorAt("hana", "HOME"), p.investigatorAt("sam", "")
	id, other := hana.refers("Ida Marsh"), hana.refers("Bo Reed")
	links := func() string { return fmt.Sprint(len(hana.opens(other).Case.Links), len(sam.opens(other).Case.Links)) }
	ok(t, sam.works(id, queue.Change{Action: queue.AddLink, Other: other}))
	ok(t, hana.works(id, queue.Change{Action: queue.AddLink, Other: other}))
	st.Equal(t, "once both have linked them", links(), "1 1")
	ok(t, hana.works(id, queue.Change{Action: queue.RemoveLink, Other: other}))
	st.Equal(t, "once she has unlinked them", links(), "0 1")
}
