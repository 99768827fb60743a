name: The lost update
about: >-
  Each deposit reads the balance, awaits, and writes back what it read plus ten. If the first is
  still waiting when the second reads, both write the same sum, and ten are lost. Nothing can change
  between two awaits, so the mend is to read and write with no await between.
js: |
  let balance = 0;
  async function deposit() {
    const before = balance;
    await fetch('/approve');
    balance = before + 10;
    console.log(`balance ${balance}`);
  }
  const first = deposit();
  setTimeout(async () => {
    await Promise.all([first, deposit()]);
    if (balance !== 20) throw new Error('a deposit is lost');
  }, 500);
expect:
  log: [balance 10, balance 20]
  failures: [a deposit is lost]
