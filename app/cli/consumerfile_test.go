package cli

import "testing"

func TestAConsumersFileSaysWhoAskedAndWhy(t *testing.T) {
	withCustomers(t)
	writeFile(t, "more.csv",
		"record_id,name,company,dob,ssn\n1,Nora Whitlock,,1984-06-21,531-27-6411\n2,,Acme Tools LLC,,\n")
	run(t, "load", "more.csv", "--source", "JUNIPER").exits(exitDone)
	run(t, "agency", "--name", "Ours", "--address", "1 Elm St, Boise, ID 83702", "--phone", "800-555-0100").exits(exitDone)
	nora := []string{"match", "--name", "Nora Whitlock", "--tax-id", "531-27-6411", "--bank", "Aspen", "--purpose"}
	run(t, append(nora, "curiosity")...).exits(exitUsage).warns("account_review")
	run(t, append(nora, "account_review")...).exits(exitDone)
	run(t, "audit").exits(exitDone).prints("for account review")

	run(t, "consumer", "find", "Nora", "Whitlock").exits(exitDone).prints("JUNIPER/1", "***-**-6411").warns("1 found")
	run(t, "consumer", "find", "531-27-6411", "--json").exits(exitDone).prints("Nora Whitlock").omits("531-27-6411")
	run(t, "consumer", "file", "JUNIPER/1", "--out", "file.pdf").exits(exitDone).warns("Wrote file.pdf")
	run(t, "consumer", "file", "JUNIPER/1", "--json").exits(exitDone).
		prints("531-27-6411", "Aspen asked about you to review an account")
	run(t, "consumer", "file", "JUNIPER/1", "--out", "-", "--language", "es", "--hide-ssn").exits(exitDone).
		prints("***-**-6411", "para revisar una cuenta")
	run(t, "consumer", "file", "JUNIPER/2").exits(exitFailed).warns("only to people")
	run(t, "consumer", "file", "JUNIPER/3").exits(exitFailed).warns("not on file")
	run(t, "consumer", "file", "Nora").exits(exitUsage).warns("SOURCE/RECORD_ID")
}
