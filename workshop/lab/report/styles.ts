/** Of every HTML file of figures. */
export const STYLES = `
:root { color-scheme: light dark; --paper: light-dark(#fbf8f1, #211e1a); --ink: light-dark(#2a2520, #ece5d6);
  --ink-faint: light-dark(#776d5e, #a69c8b); --line: light-dark(#ddd4c1, #443e35);
  --series-1: #3b86bd; --series-2: #d0842a; --series-3: #3f9470; --series-4: #b25e9d;
  --series-5: #c6533c; --series-6: #7d75cb; --series-7: #8c8a2e; --series-8: #8a8175; }
body { max-width: 1140px; margin: 0 auto; padding: 24px; background: var(--paper); color: var(--ink); font: 15px/1.4 system-ui, sans-serif; }
h1, h3 { margin: 0 0 4px; font-family: Charter, Georgia, serif; }
p { color: var(--ink-faint); }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(320px, 1fr)); gap: 16px; margin: 24px 0; }
figure { margin: 0; padding: 14px; border: 1px solid var(--line); border-radius: 10px; break-inside: avoid; }
ul { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 0; padding: 0; list-style: none; font-size: 13px; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 12px; border-bottom: 1px solid var(--line); text-align: right; }
td[colspan] { color: var(--series-5); text-align: left; }
.now { font-weight: 700; }
`;
