// The player's own health, mana, buffs, abilities and items.

import type { ItemDef, Own } from '@flagrun/sdk';
import { clamp } from '../../arena/paint.js';
import { flagColour } from '../../arena/stage.js';
import type { Binding } from '../controls/bindings.js';
import { Icon } from '../parts.js';
import { attributesText, title } from '../words.js';
import type { HudProps } from './hud.js';

type OwnProps = HudProps & { own: Own };

const LOW_HEALTH_SHARE = 0.35;

export function itemFacts(item: ItemDef | undefined): string {
  if (!item) return '';
  const level = item.level > 1 ? `level ${item.level}` : '';
  return [item.slot ?? item.type, attributesText(item.attributes), level]
    .filter(Boolean)
    .join(' · ');
}

function Tip({ name, text, facts }: { name: string; text?: string; facts?: string }) {
  return (
    <span class="tip" role="tooltip">
      <b>{title(name)}</b>
      {text}
      {facts && <small>{facts}</small>}
    </span>
  );
}

function Bar(props: {
  kind: string;
  icon: string;
  label: string;
  value: number;
  max: number;
  colour?: string;
}) {
  const share = clamp(props.value / props.max || 0, 0, 1);
  return (
    <div
      class={`bar ${props.kind}`}
      role="meter"
      aria-label={props.label}
      aria-valuenow={props.value}
      aria-valuemax={props.max}
      data-low={share <= LOW_HEALTH_SHARE}
      style={{ '--share': share, '--flag': props.colour }}
    >
      <Icon name={props.icon} plain />
      <span class="track" />
      <b>{props.value}</b>
    </div>
  );
}

export function Vitals({ session, world: { defs }, own }: OwnProps) {
  const flag = own.flags.at(-1);
  const health = { value: own.health, max: own.max_health };
  return (
    <section class="vitals">
      <ul class="buffs">
        {own.buffs.map(({ name, ends_at_tick }) => (
          <li key={name} class="has-tip">
            <Icon name={defs.buffs[name]?.icon} />
            {ends_at_tick !== null && Math.max(0, Math.ceil(session.secondsUntil(ends_at_tick)))}
            <Tip
              name={name}
              text={defs.buffs[name]?.description}
              facts={attributesText(defs.buffs[name]?.attributes ?? {})}
            />
          </li>
        ))}
      </ul>
      {flag ? (
        <Bar
          kind="flag"
          icon="flag"
          label="The flag's health"
          colour={flagColour(defs, flag.type)}
          {...health}
        />
      ) : (
        <Bar kind="health" icon="heart" label="Health" {...health} />
      )}
      <Bar kind="mana" icon="bolt" label="Mana" value={own.mana} max={own.max_mana} />
    </section>
  );
}

function AbilityButton({ session, binding }: HudProps & { binding: Binding }) {
  const { client, devices } = session;
  const { name, ability, labels } = binding;
  const refusal = client.abilityRefusal(name);
  const cooling = clamp(
    (client.abilityReadyAt(name) - client.tick) / ability.cooldown_ticks || 0,
    0,
    1,
  );
  const costs = [
    ability.mana && `${ability.mana} mana`,
    ability.mana_per_s && `${ability.mana_per_s} mana a second`,
  ];
  const release = () => devices.release(`Hud:${name}`);
  return (
    <button
      class="slot ability has-tip"
      tabIndex={-1}
      aria-label={title(name)}
      data-kind={ability.kind}
      data-refusal={refusal}
      style={{ '--cooling': cooling }}
      onPointerDown={() => devices.press(`Hud:${name}`)}
      onPointerUp={release}
      onPointerLeave={release}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name={ability.icon} />
      <span class="caption">{title(name)}</span>
      {labels[devices.device] && <kbd>{labels[devices.device]}</kbd>}
      <Tip name={name} text={ability.description} facts={costs.filter(Boolean).join(' · ')} />
    </button>
  );
}

export function Abilities(props: OwnProps) {
  return (
    <section class="abilities">
      {props.session.driver.bindings.map((binding) => (
        <AbilityButton key={binding.name} {...props} binding={binding} />
      ))}
    </section>
  );
}

/** Items answer to a pointer going down: no click is made while another finger holds a stick. */
export function Bag({ session: { client, driver, devices }, world: { defs }, own }: OwnProps) {
  const face = (name: string) => (
    <>
      <Icon name={defs.items[name]?.icon} />
      <Tip name={name} text={defs.items[name]?.description} facts={itemFacts(defs.items[name])} />
    </>
  );
  return (
    <section class="bag">
      {own.equipment.map((name) => (
        <button
          key={`worn ${name}`}
          class="slot worn has-tip"
          tabIndex={-1}
          aria-label={`Take off ${name}`}
          onPointerDown={() => client.item('unequip', name)}
        >
          {face(name)}
          <span class="caption">Worn</span>
        </button>
      ))}
      {driver.items.map(({ name, count, labels }) => (
        <button
          key={name}
          class="slot has-tip"
          tabIndex={-1}
          aria-label={`${title(name)}, ${count}`}
          onPointerDown={() => driver.useItem(name)}
        >
          {face(name)}
          <span class="count">{count}</span>
          {labels[devices.device] && <kbd>{labels[devices.device]}</kbd>}
        </button>
      ))}
    </section>
  );
}
