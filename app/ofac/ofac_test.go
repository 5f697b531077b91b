package ofac

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"namesake/app/ofac/ofactest"
	"namesake/matching/watchlist"
)

func mustRead(t *testing.T, files fstest.MapFS) List {
	t.Helper()
	lists, err := Read(files)
	if err != nil || len(lists) != 1 {
		t.Fatalf("read %d lists: %v", len(lists), err)
	}
	return lists[0]
}

func births(entry watchlist.Entry) (texts []string) {
	for _, birth := range entry.Born {
		texts = append(texts, birth.Text)
	}
	return texts
}

func TestTheFourFilesMakeWholeEntries(t *testing.T) {
	list := mustRead(t, ofactest.Files())
	var got []string
	for _, e := range list.Entries {
		got = append(got, fmt.Sprint(e.ID, e.Names, e.Programmes, births(e), e.Numbers, e.Addresses))
	}
	want := []string{
		"101[{AL-DARVOSHI, Muhammad Salim false false} {QANTARI, Yusuf false false} {ABU ZUHAYR false true}] [SDGT IRAQ2] [14 Mar 1961 circa 1965] [{Passport RL 0451877}] [Tripoli, Lebanon]",
		"102[{MARROWGATE SHIPPING CO., LTD. true false}] [DPRK] [] [] []",
		"104[{BRENKOVAR, Stanimir false false} {TELVANOV, Stanimir false false}] [BALKANS] [1958 to 1960] [{Passport K58372046}] [9 Quay St, Split, Croatia]",
	}
	if !reflect.DeepEqual(got, want) || list.Craft != 1 || list.Name != "OFAC SDN" {
		t.Errorf("%s, with %d craft:\n%s", list.Name, list.Craft, strings.Join(got, "\n"))
	}
}

func TestFilesSavedAgainReadAlike(t *testing.T) {
	want := mustRead(t, ofactest.Files())
	saved := fstest.MapFS{}
	for name, file := range ofactest.Files() {
		text := strings.NewReplacer("\r\n", "\n", "\x1a", "", "-0- ", "-0-").Replace(string(file.Data))
		saved[strings.ToUpper(name)] = &fstest.MapFile{Data: []byte("\ufeff" + text)}
	}
	if got := mustRead(t, saved); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAFileCutAnywhereIsRefusedOrLosesNothing(t *testing.T) {
	want := mustRead(t, ofactest.Files())
	for name, whole := range ofactest.Files() {
		for length := range len(whole.Data) {
			files := ofactest.Files()
			files[name].Data = whole.Data[:length]
			lists, err := Read(files)
			if err == nil && !reflect.DeepEqual(lists[0], want) {
				t.Errorf("%s cut to %d bytes was read as a shorter list", name, length)
			}
			if err != nil && !strings.Contains(err.Error(), name) {
				t.Errorf("%s cut to %d bytes: %v", name, length, err)
			}
		}
	}
}

func TestAMissingFileIsNamed(t *testing.T) {
	for _, name := range []string{"sdn.csv", "alt.csv", "sdn_comments.csv"} {
		files := ofactest.Files()
		delete(files, name)
		if _, err := Read(files); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("without %s: %v", name, err)
		}
	}
}

func TestAnEntryMayGoWhileItsAliasesStay(t *testing.T) {
	files := ofactest.Files()
	_, files["sdn.csv"].Data, _ = bytes.Cut(files["sdn.csv"].Data, []byte("\n"))
	if entries := mustRead(t, files).Entries; len(entries) != 2 {
		t.Errorf("%d entries, want 2", len(entries))
	}
}

var remarks = map[string]string{
	"Cedula No. 16593470 (Colombia).":                                "[] [{Cedula No. 16593470}] []",
	"alt. Passport N7693460 (Chile) expires 17 Jan 2024":             "[] [{Passport N7693460}] []",
	"C.U.R.P. QUBJ700101HSLSRS07 (Mexico); NIT # 900123456-7":        "[] [{C.U.R.P. QUBJ700101HSLSRS07} {NIT # 900123456-7}] []",
	"US FEIN 84-3391027; V.A.T. Number 823 026 0248 (Turkey)":        "[] [{US FEIN 84-3391027} {V.A.T. Number 823 026 0248}] []",
	"Phone Number 8613314257947; Executive Order 13662 Directive 2":  "[] [] []",
	"Linked To: BUREAU NO. 39; arrested 31 Mar 2003":                 "[] [] []",
	"DOB Mar 1961; POB Split; a.k.a. 'EL 5-7'; f.k.a. 'ABU SA'D'.":   "[Mar 1961] [] [{EL 5-7 false true} {ABU SA'D false true}]",
	"DOB 14 Mar 1961; alt. DOB some time in the sixties; POB Split.": "[] [] []",
}

func TestRemarks(t *testing.T) {
	for text, want := range remarks {
		entry := watchlist.Entry{Remarks: text}
		readRemarks(&entry, false)
		if got := fmt.Sprint(births(entry), entry.Numbers, entry.Names); got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}

func FuzzRemarks(f *testing.F) {
	for text := range remarks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entry := watchlist.Entry{Remarks: text}
		readRemarks(&entry, false)
		for _, birth := range entry.Born {
			if birth.FirstYear == 0 || birth.FirstYear > birth.LastYear {
				t.Errorf("%q gives the birth date %+v", text, birth)
			}
		}
		for _, name := range entry.Names {
			if !name.Weak {
				t.Errorf("%q gives a name that could raise a hit: %+v", text, name)
			}
		}
		if _, err := watchlist.Prepare("Test", "2026-12-01", []watchlist.Entry{entry}); err != nil {
			t.Error(err)
		}
	})
}
