import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { countryOptions } from "../lib/countries";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { documentName } from "../lib/words";
import { Select } from "../ui/Select";

/** The railway's document of a type, or its most usual one. */
export const documentOf = (type?: string) => railway().documents.find(({ name }) => name === type) ?? railway().documents[0]!;

interface Props {
  initial?: { id_type?: string; country?: string };
  suffix?: string;
  onChange?: (document: Schemas["Document"]) => void;
}

/** The type of a document, and its issuer where many countries have that type. readIdentity reads both. */
export function DocumentFields({ initial, suffix = "", onChange }: Props) {
  const [document, setDocument] = useState(documentOf(initial?.id_type));
  function choose(type: string) {
    setDocument(documentOf(type));
    onChange?.(documentOf(type));
  }
  return (
    <>
      <Select
        label={t("证件类型", "Document")}
        name={`id_type${suffix}`}
        options={documentName.options()}
        initial={document.name}
        onChange={choose}
      />
      {document.country && (
        <Select
          label={t("签发国家或地区", "Issued by")}
          name={`country${suffix}`}
          options={[["", t("未填写", "Not given")], ...countryOptions()]}
          initial={initial?.country}
        />
      )}
    </>
  );
}
