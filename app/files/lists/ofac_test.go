package lists

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"namesake/app/files/intake"
	"namesake/app/files/lists/liststest"
	"namesake/matching/answer"
	"namesake/matching/watchlist"
)

func readFiles(t *testing.T, files fstest.MapFS) (Found, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	return Read(t.Context(), folder, intake.Options{})
}

func mustRead(t *testing.T, files fstest.MapFS) List {
	t.Helper()
	found, err := readFiles(t, files)
	if err != nil || len(found.Lists) != 1 {
		t.Fatalf("read %d lists: %v", len(found.Lists), err)
	}
	return found.Lists[0]
}

func TestTheFourFilesMakeWholeEntries(t *testing.T) {
	expect(t, mustRead(t, liststest.OFAC()), "OFAC SDN", "",
		"101: person AL-DARVOSHI, Muhammad Salim; person QANTARI, Yusuf; "+
			"weak ABU ZUHAYR; born 14 Mar 1961; born circa 1965; "+
			"Passport RL 0451877; at Tripoli, Lebanon; under SDGT; under IRAQ2",
		"102: organization MARROWGATE SHIPPING CO., LTD.; under DPRK",
		"104: person BRENKOVAR, Stanimir; person TELVANOV, Stanimir; born 1958 to 1960; Passport K58372046; "+
			"at 9 Quay St, Split, Croatia; under BALKANS",
		"Vessels, aircraft and other things (1) open no accounts, and are left out.")
}

func TestFilesSavedAgainReadAlike(t *testing.T) {
	want := mustRead(t, liststest.OFAC())
	saved := fstest.MapFS{}
	for name, file := range liststest.OFAC() {
		text := strings.NewReplacer("\r\n", "\n", "\x1a", "", "-0- ", "-0-").Replace(string(file.Data))
		saved[strings.Replace(strings.ToUpper(name), ".", " (1).", 1)] = &fstest.MapFile{Data: []byte("\ufeff" + text)}
	}
	if got := mustRead(t, saved); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAFileCutAnywhereIsRefusedOrLosesNothing(t *testing.T) {
	want := mustRead(t, liststest.OFAC())
	for name, whole := range liststest.OFAC() {
		for length := range len(whole.Data) {
			if bytes.HasPrefix(whole.Data[length:], []byte("XXXX")) {
				continue // one cut in the long remark is like another
			}
			files := liststest.OFAC()
			files[name].Data = whole.Data[:length]
			found, err := readFiles(t, files)
			if err == nil && !reflect.DeepEqual(found.Lists[0], want) {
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
		files := liststest.OFAC()
		delete(files, name)
		if _, err := readFiles(t, files); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("without %s: %v", name, err)
		}
	}
}

// edition returns the files of a list of so many entries, of which every second one has an alias.
func edition(entries int) fstest.MapFS {
	var main, aliases, addresses []byte
	for id := 1; id <= entries; id++ {
		main = fmt.Appendf(main, "%d,TRADER %[1]d,-0-,TEST%s\r\n", id, strings.Repeat(",-0-", 8))
		addresses = fmt.Appendf(addresses, "%d,%[1]d,-0-,-0-,-0-,-0-\r\n", id)
		if id%2 == 0 {
			aliases = fmt.Appendf(aliases, "%d,%[1]d,aka,DEALER %[1]d,-0-\r\n", id)
		}
	}
	file := func(text []byte) *fstest.MapFile { return &fstest.MapFile{Data: append(text, 0x1a)} }
	return fstest.MapFS{"sdn.csv": file(main), "alt.csv": file(aliases), "add.csv": file(addresses)}
}

func TestFilesOfTwoEditionsAreRefused(t *testing.T) {
	for _, name := range []string{"sdn.csv", "alt.csv", "add.csv"} {
		files := edition(310)
		mustRead(t, files)
		files[name] = edition(300)[name]
		if _, err := readFiles(t, files); err == nil || !strings.Contains(err.Error(), "are of two editions") {
			t.Errorf("with an older %s: %v", name, err)
		}
	}
	for _, second := range []string{"SDN.CSV", "sdn (1).csv"} {
		files := edition(3)
		files[second] = edition(4)["sdn.csv"]
		if _, err := readFiles(t, files); err == nil || !strings.Contains(err.Error(), second+" and sdn.csv are both") {
			t.Errorf("beside %s: %v", second, err)
		}
	}
}

func TestAliasesThatWereSavedLongBeforeAreRefused(t *testing.T) {
	files := liststest.OFAC()
	files["sdn.csv"].ModTime = files["alt.csv"].ModTime.AddDate(0, 0, 7)
	sdn := ofacFiles{usualNames: sdnFiles}
	for role, name := range sdnFiles {
		sdn.sheets[role].name = name
	}
	if _, err := sdn.read(files); err == nil || !strings.Contains(err.Error(), "are of two editions") {
		t.Errorf("got %v", err)
	}
}

var remarks = map[string]string{
	"Cedula No. 16593470 (Colombia).":                               "Cedula No. 16593470",
	"alt. Passport N7693460 (Chile) expires 17 Jan 2024":            "Passport N7693460",
	"C.U.R.P. QUBJ700101HSLSRS07 (Mexico); NIT # 900123456-7":       "C.U.R.P. QUBJ700101HSLSRS07; NIT # 900123456-7",
	"US FEIN 84-3391027; V.A.T. Number 823 026 0248 (Turkey)":       "US FEIN 84-3391027; V.A.T. Number 823 026 0248",
	"Phone Number 8613314257947; Executive Order 13662 Directive 2": "",
	"BIK (RU) 044525999; CNP (Personal Numerical Code) 1610314400017": "BIK (RU) 044525999; " +
		"CNP (Personal Numerical Code) 1610314400017",
	"Linked To: BUREAU NO. 39; arrested 31 Mar 2003":               "",
	"DOB Mar 1961; POB Split; a.k.a. 'EL 5-7'; f.k.a. 'ABU SA'D'.": "weak EL 5-7; weak ABU SA'D; born Mar 1961",
	"DOB 14 Mar 1961; alt. DOB in the sixties; POB Split.":         "born 14 Mar 1961; unreadable in the sixties",
}

func TestRemarks(t *testing.T) {
	for text, want := range remarks {
		entry := draft{Entry: watchlist.Entry{Remarks: text}}
		readRemarks(&entry)
		if got := describe(&entry.Entry); got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}

func FuzzRemarks(f *testing.F) {
	for text := range remarks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entry := draft{Entry: watchlist.Entry{Remarks: text}}
		readRemarks(&entry)
		for _, birth := range entry.Born {
			if birth.FirstYear > birth.LastYear {
				t.Errorf("%q gives the birth date %+v", text, birth)
			}
		}
		for _, name := range entry.Names {
			if !name.Weak {
				t.Errorf("%q gives a name that could raise a hit: %+v", text, name)
			}
		}
		if _, err := watchlist.Prepare(answer.Watchlist{}, []watchlist.Entry{entry.Entry}); err != nil {
			t.Error(err)
		}
	})
}
