import { meansCopies } from "./count-headings.ts";
import { wordsFrom } from "./plain-words.ts";

/** What designers head their columns with, the likeliest word first. Where two lists fit, the earlier one counts. */
const WORDS = {
  note: `notes note comment comments todo status version ver author artist credit credits source designer changelog
    done reviewed template layout font prompt back backside cardback frame background bg url link
    kommentar notiz notizen anmerkung bemerkung commentaire commentaires remarque remarques nota notas comentario
    comentarios commento uwagi notatki opmerking poznámka комментарий примечание заметки 备注 備註 備考 メモ 비고`,
  flavour: `flavor flavour flavortext flavourtext fluff lore quote snark story tagline zitat stimmungstext citation
    ambiance ambientación cita sabor citazione цитата 背景 フレーバー`,
  art: `art image img picture pic illustration artwork photo portrait graphic sprite imagefile imagepath icon symbol
    icone icono icona symbole
    filename file bild grafik abbildung visuel dessin immagine illustrazione imagen ilustración imagem arte
    afbeelding plaatje obraz obrazek grafika obrázek kép kuva resim görsel изображение картинка арт рисунок
    图片 插图 圖片 画像 イラスト 이미지 그림`,
  name: `name title cardname cardtitle titel kartenname bezeichnung nom titre intitulé nome titolo título nombre naam
    navn namn nimi nazwa tytuł název jméno név nume naziv ime isim ad adı başlık nama tên название имя наименование
    назва име όνομα τίτλος שם اسم الاسم نام ชื่อ नाम 名称 名字 名稱 卡名 牌名 卡牌名称 卡牌名 标题 名前 カード名 タイトル 이름 카드명 제목`,
  cost: `cost costs price mana manacost cmc energy kosten preis coût prix costo coste precio prezzo custo preço prijs
    kostnad hinta koszt cena költség maliyet стоимость цена вартість 费用 費用 消耗 花费 コスト 비용 코스트`,
  type: `type types subtype supertype cardtype kind category class faction suit rarity tribe race element tags tag
    traits trait color colour family typ kategorie klasse fraktion farbe seltenheit catégorie classe famille couleur
    rareté tipo categoría clase facción rareza fazione soort rodzaj kategoria típus tyyppi tür тип класс фракция
    редкость 类型 類型 种类 类别 稀有度 種類 タイプ 属性 종류 타입`,
  text: `text texts rules rule ruletext rulestext cardtext description desc effect effects ability abilities action
    body about special instructions question answer bonus beschreibung effekt regel regeln fähigkeit spezial frage
    texte effet capacité pouvoir testo descrizione effetto abilità texto descripción efecto habilidad descrição
    efeito habilidade tekst beschrijving omschrijving opis efekt popis leírás kuvaus açıklama текст описание эффект
    способность опис 描述 效果 说明 技能 効果 説明 テキスト 能力 효과 설명`,
  stat: `attack atk att power pow strength str damage dmg defense defence def toughness armor armour health hp life
    speed range points pts vp victory value score level rank angriff verteidigung leben stärke punkte wert attaque
    vie force valeur attacco difesa vita punti valore ataque defensa vida fuerza puntos valor defesa pontos atak
    obrona punkty атака защита здоровье сила очки 攻击 防御 生命 攻击力 攻撃 攻撃力 体力 공격력 체력`,
} as const;

export type HeadingSense = keyof typeof WORDS | "count";

let senses: [keyof typeof WORDS, string[]][] | undefined;

function allSenses(): [keyof typeof WORDS, string[]][] {
  return (senses ??= Object.entries(WORDS).map(([sense, words]) => [sense as keyof typeof WORDS, wordsFrom(words)]));
}

/** `cardName`, `CARD_NAME` and `Name 2` have the word `name`. */
export function wordsOfHeading(heading: string): string[] {
  return wordsFrom(heading.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, " "));
}

/** What a heading's words suggest, whatever is under it. */
export function senseOf(heading: string): HeadingSense | undefined {
  const words = wordsOfHeading(heading);
  if (words.length > 5) return undefined;
  const sense = allSenses().find(([, known]) => words.some((word) => known.includes(word)))?.[0];
  return sense ?? (meansCopies(heading) || meansCopies(words.join(" ")) ? "count" : undefined);
}

const OF_A_CARD = new Set(wordsFrom("card cards the of karte carte carta de la da di della kaart karty карты"));

/** Whether a heading says only that it is the card's name, as `Title` and `Card Name` do and `Ability Name` does not. */
export function isNameHeading(heading: string): boolean {
  const words = wordsOfHeading(heading).filter((word) => !OF_A_CARD.has(word));
  return words.length === 1 && senseOf(words[0] ?? "") === "name";
}
