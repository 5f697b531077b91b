package keys_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"

	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record/recordtest"
)

func read(line string) *normalise.Identity {
	id := normalise.Of(&recordtest.Record(line).Identity)
	return &id
}

// Stores keep these keys on disk. If this fails, give keys.Scheme a new name, so that stores are
// re-keyed, and add its sum here.
func TestKeysChangeOnlyWithTheScheme(t *testing.T) {
	sums := map[string]string{"keys-1": "53c976a459962ffc", "keys-4": "00eeef7f152691c2"}
	sum := sha256.New()
	for _, line := range []string{
		"name=Dr Robert J. Quillfeather Jr; dob=3/14/1981; tax_id=531-27-6408; " +
			"phone=+1 (208) 555-0143; email=Bob <RQ@Example.org>",
		"name=de la Cruz-O'Neil, María José; dob=21 June 1990; tax_id=XXX-XX-3360; " +
			"address=91 N. St Ebba Street Apt 4, Dayton, Ohio 45402-1234",
		"name=Радомир Зеленко; name=王杰; dob=9/14/93; document=K5837 2046; " +
			"address=PSC 731 Box 4086, APO AE 09012; phone=+39 0352 6553537",
		"name=Katherine McThompson; name=Mohamed Al-Rashid; address=62 Larkspindle Rd PO Box 917, Eldora IA; tax_id=31467729",
		"company=The K-T-R Freight & Intl. Shipping, L.L.C.; tax_id=84-3391027; " +
			"address=400 Fifth Ave Ste 2, Tacoma, WA 98402",
		"name=JOHN & MARY HALE JTWROS; name=Estate of Ann Quill dba Quill Plumbing; name=Acme Tools LLC; dob=1970-05-06",
	} {
		for _, key := range keys.Altered(keys.Filed(nil, read(line)), read(line)) {
			sum.Write(append(key.AppendBytes(nil), '\n'))
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != sums[keys.Scheme] {
		t.Errorf("the keys of scheme %s sum to %s, not %s", keys.Scheme, got, sums[keys.Scheme])
	}
}

// Stores keep these numbers on disk. A new kind takes the next one, and is added here.
func TestAKindKeepsItsNumber(t *testing.T) {
	pinned := map[keys.Kind]string{
		0: "tax_id", 1: "document", 2: "phone", 3: "email", 4: "address", 5: "street_and_name", 6: "birth_and_name",
		7: "birth_and_initials", 8: "birth_and_zip", 9: "birth_and_last_four", 10: "last_four_and_name",
		11: "zip_and_name", 12: "name", 13: "name_sound", 14: "subject", 15: "undated_name",
		16: "altered_identity",
	}
	named := map[keys.Kind]string{}
	for _, kind := range append(keys.BoostedKinds(), keys.Subject, keys.UndatedName, keys.AlteredIdentity) {
		named[kind] = kind.String()
	}
	if !maps.Equal(named, pinned) {
		t.Errorf("the kinds are %#v, not %#v", named, pinned)
	}
	if slices.Contains(keys.BoostedKinds(), keys.Subject) {
		t.Error("a rule set could give a boost to the kind that only notes have")
	}
}

func TestNoTwoMistakesHideARecord(t *testing.T) {
	type value struct{ right, wrong string }
	values := []value{
		{"name=Margaret", "name=Xargaret"}, {" Thistlewood", " Voskuijlen"}, {"; dob=1979-11-02", "; dob=1978-03-12"},
		{"; tax_id=402-61-7735", "; tax_id=402-61-7753"},
		{"; address=9 Fenn Rd, Boise, ID 83702", "; address=77 Gull Way, Tampa, FL 33602"},
	}
	with := func(mistakes ...int) (line string) {
		for i, v := range values {
			if slices.Contains(mistakes, i) {
				line += v.wrong
			} else {
				line += v.right
			}
		}
		return line
	}
	filed := keys.Filed(nil, read(with()))
	for i := range values {
		for j := range i {
			sought := keys.Sought(nil, read(with(i, j)), names.Builtin(), 0)
			if !slices.ContainsFunc(sought, func(key keys.Key) bool { return slices.Contains(filed, key) }) {
				t.Errorf("%q shares no key with the record", with(i, j))
			}
		}
	}
}

func TestNicknamesAreSoughtButNeverFiled(t *testing.T) {
	bob, robert := read("name=Bob Hale"), keys.OfName("robert", "hale")
	filed, sought := keys.Filed(nil, bob), keys.Sought(nil, bob, names.Builtin(), 2)
	if slices.Contains(filed, robert) || !slices.Contains(sought, robert) {
		t.Error("Robert Hale should be sought for Bob Hale, and not filed for him")
	}
}

func TestABadHistoryIsFoundThoughEveryDetailIsALittleOff(t *testing.T) {
	const who = "name=Corwin Abel Lathe; dob=1968-12-30; tax_id=318-52-9046"
	isFound := func(history, form string) bool {
		r := recordtest.Record(who + history)
		filed := keys.OfRecord(nil, r, read(who))
		return slices.ContainsFunc(keys.Altered(nil, read(form)), func(key keys.Key) bool {
			return slices.Contains(filed, key)
		})
	}
	for _, form := range []string{
		"name=Abel Lathe; dob=1970-12-28; tax_id=381-52-9047", "name=Corwin Rathe; dob=1969-01-02; tax_id=318-53-9146",
		"name=Cor Lathemere; dob=1969-12-19; tax_id=318-52-9064", "name=Ned Voss; dob=1966-12-30; tax_id=319-25-9046",
	} {
		if !isFound("; status=closed; closure_reason=fraud", form) || !isFound("; status=closed; amount_owed=900", form) {
			t.Errorf("%q does not find the closure", form)
		}
		if isFound("; status=open", form) {
			t.Errorf("%q finds a record with nothing to hide", form)
		}
	}
}
